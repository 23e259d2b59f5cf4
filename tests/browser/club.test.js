// A club's two nights: members on new devices, the organiser on a phone, and the results at home.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { enter, inPage, launch, openPage, PHONE, press, sees } from './support/browser.js';
import { Client, HOST, program, scratchFolder, startServer } from './support/server.js';
import { until } from './support/wait.js';

const browser = await launch({ after });
const MARKUP = '<b>x</script>';
const nameOf = (page) => inPage(page, ({ app }) => app.model.name);
const choose = (page, name) => page.locator('#form').getByRole('button', { name }).click();
const run = (server, ...words) =>
  execFileSync(program('linefall'), [...words, '--data-dir', server.folder], {
    encoding: 'utf8',
    env: { ...process.env, XDG_STATE_HOME: server.folder },
  });

async function answer(page, row, text) {
  await choose(page, row);
  await page.locator('#form input').fill(text);
  await choose(page, 'OK');
}

/** "kim" wins a cup of one round, which is then cleared away. */
async function playCup(t, server) {
  const host = await server.organiser();
  await host.ask({ type: 'tournament_create', name: 'Cup', format: 'single' }, 'tournament');
  const players = [
    await Client.greet(t, server.port, 'kim'),
    await Client.greet(t, server.port, MARKUP),
  ];
  for (const it of players) await it.ask({ type: 'tournament_enter', entered: true }, 'tournament');
  await host.ask({ type: 'tournament_start' }, 'tournament');
  for (const it of players) it.send({ type: 'ready', ready: true });
  await until(() => players[1].tick > 20);
  await players[1].loseRound();
  await host.ask({ type: 'tournament_cancel' }, 'tournament');
  await until(async () => (await host.ask({ type: 'list_replays' }, 'replays')).replays.length);
}

test('a member keeps their name when storage is cleared, and on another phone by their PIN', async (t) => {
  const { port } = await startServer(t);
  const first = await openPage(t, browser, port, PHONE);
  await enter(first, 'mia');
  await press(first, 'Menu');
  await press(first, 'Your name and devices');
  await answer(first, 'Choose a PIN', '4711');
  await sees(first, 'you have one');
  await inPage(first, ({ app }) => app.session.leave());
  await first.evaluate(() => localStorage.clear());
  await first.reload();
  await enter(first, 'mia');
  await sees(first, 'Players (1)');
  assert.equal(await nameOf(first), 'mia');

  const second = await openPage(t, browser, port, PHONE);
  await enter(second, 'mia');
  await sees(second, 'Is this you?');
  await second.reload();
  await answer(second, 'Yes: I have my PIN', '4711');
  await until(async () => (await nameOf(second)) === 'mia');
  await until(async () => !(await second.locator('#form').isVisible()));
  await sees(second, 'Players (1)');
});

test('at another address, from a backup, the organiser lets a member in and starts a cup from a phone', async (t) => {
  const before = await startServer(t);
  await playCup(t, before);
  const backup = join(scratchFolder(t), 'club.backup');
  run(before, 'backup', backup);
  const server = await startServer(t, { restore: backup });
  const kim = await openPage(t, browser, server.port, PHONE);
  await enter(kim, 'kim');
  await choose(kim, 'Yes: ask the organiser');
  await sees(kim, 'asked; wait here');

  const [code] = /#organiser=\d+/.exec(run(server, 'sign-in', `127.0.0.1:${server.port}`));
  const host = await openPage(t, browser, server.port, { ...PHONE, ignoreHTTPSErrors: true });
  await host.goto(`https://${HOST}:${server.port}/${code}`);
  await enter(host, 'chair');
  await sees(host, 'Waiting: kim');
  await choose(host, 'Confirm who somebody is');
  await until(async () => (await nameOf(kim)) === 'kim');

  await host.reload();
  await host.locator('#lobby-organise').click();
  await answer(host, 'New tournament', 'Second night');
  await choose(host, 'Format: less');
  await sees(host, 'Groups and knockout');
  await choose(host, 'Format: less');
  await choose(host, 'Open entries');
  await press(kim, 'Enter');
  await sees(host, 'Second night');
  assert.equal(await inPage(kim, ({ app }) => app.model.tournament.format), 'swiss');
  await choose(host, 'Fill with bots');
  await until(() => inPage(kim, ({ app }) => app.model.tournament.entrants.some(({ bot }) => bot)));
  assert.equal(host.url().includes('#'), false);
});

test('a past tournament leads to a replay, whose link needs no name', async (t) => {
  const server = await startServer(t);
  await playCup(t, server);
  const page = await openPage(t, browser, server.port);
  await enter(page, 'fan');
  await press(page, 'Standings');
  await sees(page, 'Season 1');
  await press(page, 'Cup (Single elimination)');
  const link = await page.getByRole('link', { name: 'Round 1' }).getAttribute('href');
  await page.getByRole('link', { name: 'Round 1' }).click();
  await sees(page, 'Reviewing');
  await press(page, 'Menu');
  await press(page, 'Replays');
  assert.equal(await page.getByRole('link', { name: 'Watch' }).getAttribute('href'), link);

  const stranger = await openPage(t, browser, server.port, { ...PHONE, path: link.slice(1) });
  await sees(stranger, 'Reviewing');
});

test('the export opens from disk with the server off, plays the final, and keeps names as text', async (t) => {
  const server = await startServer(t);
  await playCup(t, server);
  const page = await openPage(t, browser, server.port, PHONE);
  await server.stop();
  const folder = scratchFolder(t);
  run(server, 'export', folder);
  await page.goto(pathToFileURL(join(folder, 'index.html')).href);
  await sees(page, 'Season 1');
  await press(page, 'Cup (Single elimination)');
  await sees(page, MARKUP);
  await press(page, 'Round 1');
  await page.getByRole('button', { name: 'Replay', exact: true }).waitFor();
  const picture = () => page.evaluate(() => document.getElementById('boards').toDataURL());
  const ending = await picture();
  await page.getByLabel('Time').fill('0');
  await until(async () => (await picture()) !== ending);
});
