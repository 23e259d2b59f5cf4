// A guest at a terminal, through ssh or on the page, who times each step that they take.

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { openPage } from './browser.js';
import { HOST, program } from './server.js';
import { startInTerminal } from './terminal.js';
import { until } from './wait.js';

/**
 * @typedef {{shows?: RegExp, language?: string, watches?: boolean, organises?: boolean}} Visit
 * @typedef {{name?: string, key?: string, row?: string, button?: string, shows: RegExp}} Step
 *   A terminal presses the key, or chooses the row. The page presses the button.
 */

const SSH =
  'ssh -F/dev/null -oUserKnownHostsFile=/dev/null -oStrictHostKeyChecking=no -oIdentityFile=none ' +
  '-oIdentityAgent=none -oIgnoreUnknown=ObscureKeystrokeTiming -oObscureKeystrokeTiming=no';

/** @param {string[]} command @param {Visit} visit */
async function atTerminal(scope, command, visit) {
  let start = 0;
  const terminal = startInTerminal(scope, command, () => (start = performance.now()));
  const timeUntil = async (shows) => {
    await until(() => shows.test(terminal.screen()), 0).catch(() => {
      throw new Error(`${shows} is not on the screen:\n${terminal.screen()}`);
    });
    return performance.now() - start;
  };
  return {
    arrival: await timeUntil(visit.shows),
    async take({ key = 'Enter', row, shows }) {
      while (row && !new RegExp(`►[^│]*${row}`).test(terminal.screen())) {
        const before = terminal.screen();
        terminal.type('Down');
        await until(() => terminal.screen() !== before);
      }
      if (shows.test(terminal.screen()))
        throw new Error(`${shows} is there already:\n${terminal.screen()}`);
      start = performance.now();
      terminal.type(key);
      return timeUntil(shows);
    },
  };
}

/** @param {Visit} visit */
export function terminalGuest(scope, { port, folder }, visit) {
  const { language = 'en', watches, organises } = visit;
  const command = [program('linefall'), watches ? 'watch' : 'join', `127.0.0.1:${port}`];
  const key = organises ? ['--organiser-key', join(folder, 'organiser.key')] : [];
  return atTerminal(scope, [...command, '--name', 'ada', '--language', language, ...key], visit);
}

/** Nobody organises or runs a projector by ssh. @param {Visit} visit */
export function sshGuest(scope, { sshPort }, visit) {
  const { language = 'en', watches, organises } = visit;
  const command = `${SSH} -t -oSetEnv=LANGUAGE=${language} -p${sshPort} ada@127.0.0.1`.split(' ');
  return organises || watches ? undefined : atTerminal(scope, command, visit);
}

/** In the page: acts, and waits for the frame that follows the text. */
async function timeInPage({ button, shows }) {
  const frame = () => new Promise((resolve) => requestAnimationFrame(resolve));
  const pattern = new RegExp(shows.source, shows.flags);
  const text = () => document.body.innerText;
  const named = [...document.querySelectorAll('button, a')].filter((it) =>
    it.textContent.trim().startsWith(button),
  );
  const pressed = named.findLast((it) => it.checkVisibility()) ?? named[0];
  if (button && !pressed) throw new Error(`there is no ${button} in ${text()}`);
  if (button && pattern.test(text())) throw new Error(`${pattern} is already in ${text()}`);
  const start = button ? performance.now() : 0;
  pressed?.click();
  for (await frame(); !pattern.test(text()); await frame())
    if (performance.now() - start > 3000) throw new Error(`${pattern} is not in ${text()}`);
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - start;
}

/** Arriving is the page's loading, with nothing cached, and then the press of Play. @param {Visit} visit */
export async function pageGuest(browser, scope, { port, folder }, visit) {
  const { language = 'en', watches, organises, shows } = visit;
  const path = `/${watches ? 'watch' : ''}?language=${language}`;
  const page = await openPage(scope, browser, port, { path, ignoreHTTPSErrors: true });
  const take = (step) => page.evaluate(timeInPage, step);
  if (organises) {
    const words = ['sign-in', `127.0.0.1:${port}`, '--data-dir', folder];
    const said = execFileSync(program('linefall'), words, {
      env: { HOME: folder },
      encoding: 'utf8',
    });
    await page.goto(`https://${HOST}:${port}/${/#organiser=\d+/.exec(said)}`);
  }
  if (watches) return { arrival: await take({ shows }), take };
  const loading = await take({ shows: /Your name|あなたの名前/i });
  await page.locator('#name').fill('ada');
  const button = language === 'en' ? 'Play' : 'プレイ';
  const arrival = loading + (await take({ button, shows }));
  if (organises) await page.locator('#form[open]').press('Escape'); // it opens on signing in
  return { arrival, take };
}
