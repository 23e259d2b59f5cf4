// Every screen and dialog at every size, with long names and a crowd. SHOTS=FOLDER saves pictures.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import {
  enter,
  hasPiece,
  inPage,
  launch,
  openPage,
  press,
  sees,
  STILL,
} from './support/browser.js';
import { getReady, openTournament } from './support/event.js';
import { layoutFaults, SIZES } from './support/layout.js';
import { Client, startServer } from './support/server.js';
import { until } from './support/wait.js';

const browser = await launch({ after });
const NAME = 'Christopher Lee';
const ROOM = 'The long table';
const crowd = (count) => Array.from({ length: count }, (_, at) => `Wolfeschlegel ${at + 10}`);

/** Gives a function that checks what the page shows at each size, and fails the test at its end. */
async function inspector(t, page, sizes = SIZES) {
  const faults = [];
  const devtools = await page.context().newCDPSession(page);
  const resize = async ([width, height, touch]) => {
    await page.setViewportSize({ width, height });
    await devtools.send('Emulation.setTouchEmulationEnabled', { enabled: touch });
    const settle = ({ app }, touch) => {
      app.preferences.touch = touch;
      app.render();
      return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    };
    await inPage(page, settle, touch);
  };
  const check = async (screen) => {
    for (const size of sizes) {
      await resize(size);
      const where = `${screen}-${size[0]}x${size[1]}`;
      if (process.env.SHOTS)
        await page.screenshot({ path: join(process.env.SHOTS, `${where}.png`) });
      for (const fault of await page.evaluate(layoutFaults, size[2]))
        faults.push(`${where}: ${fault}`);
    }
  };
  t.after(() => faults.length > 0 && t.diagnostic(faults.join('\n')));
  return { check, finish: () => assert.equal(faults.length, 0) };
}

/** Opens something from the menu, checks it and closes it. */
async function checkDialog(page, check, button, text) {
  await press(page, 'Menu');
  await page.locator('#menu').getByRole('button', { name: button }).click();
  await page.locator('dialog[open]').getByText(text).first().waitFor();
  await check(button.toLowerCase().replaceAll(' ', '-'));
  await press(page, 'Close');
}

const dropUntilOver = (page) =>
  until(async () => {
    await page.keyboard.press('Space');
    return page.locator('#result').isVisible();
  });

test('the screens of a casual evening fit', async (t) => {
  const server = await startServer(t);
  const page = await openPage(t, browser, server.port, { path: `/?room=${ROOM}` });
  const { check, finish } = await inspector(t, page);
  await page.getByLabel('Your name').waitFor();
  await check('start');
  await enter(page, NAME);
  await sees(page, 'you · owner');
  const join = (name, role) => Client.join(t, server.port, name, { room: ROOM, role });
  const others = [];
  for (const name of crowd(11)) others.push(await join(name, 'player'));
  await join('Christopher Lim', 'spectator');
  const host = await server.organiser();
  host.send({
    type: 'announce',
    text: 'The pizza is in the kitchen, and we start again at nine. '.repeat(2).trim(),
  });
  others[0].send({ type: 'chat', text: 'w'.repeat(120) });
  await sees(page, 'The pizza');
  await check('lobby');
  await page.locator('#announcement').click();
  await press(page, `Manage ${crowd(1)}`);
  await check('member');
  await press(page, 'Kick from the room');
  await check('question');
  await press(page, 'No');
  await press(page, 'Rooms');
  await sees(page, '12 players');
  await check('rooms');
  await press(page, 'Back');

  for (const other of others) other.send({ type: 'ready', ready: true });
  await press(page, 'I’m ready');
  await hasPiece(page);
  await check('round');
  host.send({ type: 'announce', text: 'The pizza is in the kitchen, and we start again at nine.' });
  await sees(page, 'The pizza');
  await check('round-announced');
  await page.locator('#announcement').click();
  await press(page, 'Menu');
  await check('menu');
  await press(page, 'Close');
  await Promise.all(others.map((other) => other.loseRound()));
  await sees(page, 'Your rating is');
  await page.locator('#again').waitFor();
  await press(page, 'Chat');
  await check('result');
  await page.keyboard.press('Escape');
  await press(page, 'Review');
  await sees(page, 'finesse fault');
  await check('review');
  await press(page, 'Back');
  await press(page, 'Lobby');
  await press(page, 'Warm up');
  for (const other of others) other.send({ type: 'ready', ready: true });
  await page.locator('#warm-up.called').waitFor();
  await check('warm-up');
  await press(page, 'Back');
  await checkDialog(page, check, 'Standings', 'All time');
  finish();
});

test('the screens of a lone player fit', async (t) => {
  const { port } = await startServer(t);
  const page = await openPage(t, browser, port);
  const { check, finish } = await inspector(t, page);
  await enter(page, NAME);
  await checkDialog(page, check, 'Controls and options', 'Soft drop');
  await page.locator('#setting-mode').selectOption('endless');
  await sees(page, 'endless · modern');
  await press(page, 'I’m ready');
  await hasPiece(page);
  await dropUntilOver(page);
  await check('race-result');
  await press(page, 'Review');
  await sees(page, 'finesse fault');
  await press(page, 'Practise from here');
  await sees(page, 'Practising');
  await check('practise-from-here');
  await press(page, 'Back');
  await press(page, 'Analyse');
  await sees(page, 'Mistake 1 of');
  await check('analysis');
  await press(page, 'Try it again');
  await sees(page, 'Find a good place');
  await check('puzzle');
  await press(page, 'Back');
  await press(page, 'Lobby');
  await checkDialog(page, check, 'Standings', 'Personal bests');
  await checkDialog(page, check, 'Progress', 'Best:');
  await press(page, 'Menu');
  await press(page, 'Practise');
  await check('practice-setup');
  await press(page, 'Start practice');
  await hasPiece(page);
  await until(async () => {
    await page.keyboard.press('Space');
    return page.getByText('Topped out').isVisible();
  });
  await check('practice');
  await press(page, 'Copy');
  await sees(page, 'As a fumen');
  await check('fumen');
  await page.keyboard.press('Escape');
  await press(page, 'Board');
  await page.getByText('Or draw a board').click();
  await check('editor');
  await page.getByLabel('A lesson').selectOption('dt-cannon');
  await press(page, 'Start practice');
  await sees(page, 'Page 1 of 3');
  await press(page, 'Next');
  await sees(page, 'Page 2 of 3');
  await check('lesson');
  finish();
});

for (const format of ['double', 'round_robin']) {
  test(`the screens of a tournament of 32 fit: ${format}`, async (t) => {
    const event = await openTournament(t, crowd(31), { format, name: 'Midwinter Open' });
    const { server, host, entrants } = event;
    const wall = await openPage(t, browser, server.port, { path: '/watch' });
    const projector = await inspector(t, wall, SIZES.slice(-2));
    const page = await openPage(t, browser, server.port);
    const { check, finish } = await inspector(t, page);
    await enter(page, NAME);
    await press(page, 'Enter');
    await press(page, 'Bracket');
    await sees(page, '32 entrants');
    await check(`${format}-entries`);
    await projector.check(`${format}-projector-entries`);
    await event.start();
    await sees(page, 'be ready in time');
    await check(`${format}-match`);
    await press(page, 'Bracket');
    await check(`${format}-chart`);
    await sees(wall, 'Waiting to start');
    await projector.check(`${format}-projector-chart`);
    await press(page, 'Go to your match');
    await press(page, 'I’m ready');
    const rival = await inPage(page, ({ app }) =>
      app.model.match.players.find((it) => it !== app.model.name),
    );
    await getReady(
      entrants[rival],
      ...Object.values(entrants)
        .filter((it) => it !== entrants[rival])
        .slice(0, 20),
    );
    await hasPiece(page);
    await check(`${format}-round`);
    await wall.locator('#wall canvas').first().waitFor();
    await projector.check(`${format}-projector-wall`);
    await host.ask({ type: 'hold', held: true }, 'organiser');
    for (const name of crowd(31)) await event.ask('remove', { name });
    await wall.locator('#podium').waitFor();
    await projector.check(`${format}-projector-podium`);
    await page.locator('#podium').waitFor();
    await check(`${format}-podium`);
    finish();
    projector.finish();
  });
}

test('the projector fits a crowd outside a tournament', async (t) => {
  const { port } = await startServer(t);
  const players = [];
  for (const name of crowd(30)) players.push(await Client.join(t, port, name, { settings: STILL }));
  const page = await openPage(t, browser, port, { path: '/watch' });
  const { check, finish } = await inspector(t, page, SIZES.slice(-2));
  await sees(page, '30 players');
  await check('projector');
  for (const player of players) player.send({ type: 'ready', ready: true });
  await sees(page, '30 of 30 left');
  await Promise.all(players.slice(1).map((player) => player.loseRound()));
  await page.locator('#result').waitFor();
  await check('projector-result');
  finish();
});
