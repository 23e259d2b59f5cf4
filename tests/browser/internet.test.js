// The manual's recipe for nginx, with the host and a far-away guest in network namespaces of their own.

import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { chromium } from 'playwright-core';
import { enter, press, sees } from './support/browser.js';
import { program, scratchFolder } from './support/server.js';
import { startTerminal } from './support/terminal.js';
import { until } from './support/wait.js';

const NAME = 'club.example';
const PUBLIC_URL = `https://${NAME}/linefall/`;
const skip = spawnSync('unshare', ['-n', 'true']).status !== 0 && 'it needs network namespaces';

/** @param {string[]} command */
const run = ([file, ...words]) => execFileSync(file, words, { stdio: 'pipe' });

/** Resolves with all that it has printed, once that is anything. @param {string[]} command */
async function start(t, [file, ...words]) {
  const child = spawn(file, words);
  const started = { pid: child.pid, printed: '' };
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (text) => (started.printed += text));
  t.after(async () => child.kill() && (await once(child, 'exit')));
  await until(() => started.printed);
  return started;
}

/** Resolves with the words that run a command in a new namespace. */
async function makeNetwork(t) {
  const { pid } = await start(t, ['unshare', '-n', 'sh', '-c', 'echo; exec sleep 600']);
  const inside = ['nsenter', '-n', '-t', String(pid)];
  run([...inside, 'ip', 'link', 'set', 'lo', 'up']);
  return inside;
}

async function makeInternet(t) {
  const [host, guest] = [await makeNetwork(t), await makeNetwork(t)];
  run([...host, ...'ip link add wan type veth peer wan netns'.split(' '), guest.at(-1)]);
  for (const [index, side] of [host, guest].entries()) {
    run([...side, 'ip', 'address', 'add', `192.0.2.${index + 1}/24`, 'dev', 'wan']);
    run([...side, 'ip', 'link', 'set', 'wan', 'up']);
  }
  return { host, guest };
}

function startNginx(t, host, folder) {
  const manual = readFileSync(new URL('../../docs/hosting.md', import.meta.url), 'utf8');
  const [, recipe] = manual.match(/```nginx\n([^`]+)```/);
  const pem = join(folder, 'club.pem');
  run([...`openssl req -x509 -nodes -subj /CN=${NAME}`.split(' '), '-keyout', pem, '-out', pem]);
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}
     http { access_log off; proxy_buffering off;
       server { listen 443 ssl; ssl_certificate ${pem}; ssl_certificate_key ${pem}; ${recipe} } }`,
  );
  return start(t, [...host, 'nginx', '-p', folder, '-c', 'nginx.conf']);
}

async function launchInside(t, guest, folder) {
  const executablePath = join(folder, 'browser');
  const script = `#!/bin/sh\nexec ${guest.join(' ')} ${process.env.CHROMIUM || 'chromium'} "$@"\n`;
  writeFileSync(executablePath, script, { mode: 0o700 });
  const args = ['--no-proxy-server', `--host-resolver-rules=MAP ${NAME} 192.0.2.1`];
  const browser = await chromium.launch({ executablePath, args });
  t.after(() => browser.close());
  return browser;
}

test(
  'a terminal on the LAN plays a browser that comes through nginx by https',
  { skip },
  async (t) => {
    const { host, guest } = await makeInternet(t);
    const folder = scratchFolder(t);
    const flags = `--countdown 0 --public-url ${PUBLIC_URL} --trusted-proxy 127.0.0.1`.split(' ');
    const server = await start(t, [
      ...host,
      program('linefall-server'),
      ...flags,
      '--data-dir',
      folder,
    ]);
    await startNginx(t, host, folder);
    const browser = await launchInside(t, guest, folder);
    const page = await browser.newPage({ ignoreHTTPSErrors: true });
    await page.goto(PUBLIC_URL);
    await enter(page, 'ada');
    await sees(page, `${NAME}/linefall`);
    const terminal = startTerminal(
      t,
      ['join', 'https://192.0.2.1/linefall/', '--name', 'bob', '--ready'],
      host,
    );
    await sees(page, '1 of 2 ready');
    await press(page, 'I’m ready');
    await until(() => terminal.screen().includes('NEXT'));
    await until(async () => {
      await page.keyboard.press('Space');
      return terminal.screen().includes('You win');
    });
    await sees(page, 'You lose. bob wins');
    assert.doesNotMatch(server.printed, /refused|ignored/);
  },
);
