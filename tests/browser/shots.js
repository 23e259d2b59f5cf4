// Saves a picture of every screen at each size, with 2, 7 and 99 players.
// Usage: node shots.js FOLDER [PLAYERS...]

import { join } from 'node:path';
import {
  enter,
  inPage,
  LAPTOP,
  launch,
  openPage,
  PHONE,
  PHONE_ON_ITS_SIDE,
  press,
  PROJECTOR,
  sees,
} from './support/browser.js';
import { playUntil } from './support/player.js';
import { Client, startServer } from './support/server.js';
import { until } from './support/wait.js';
/** @import {Page} from 'playwright-core' */

const DEVICES = { large: PROJECTOR, laptop: LAPTOP, side: PHONE_ON_ITS_SIDE, phone: PHONE };
const [folder, ...sizes] = process.argv.slice(2);

/** @param {Page} page @param {string} name @param {string[]} [devices] */
async function shoot(page, name, devices = Object.keys(DEVICES)) {
  for (const device of devices) {
    await page.setViewportSize(DEVICES[device].viewport);
    await inPage(
      page,
      ({ app }, touch) => {
        app.preferences.touch = touch;
        app.render();
      },
      'hasTouch' in DEVICES[device],
    );
    await page.screenshot({ path: join(folder, `${name}-${device}.png`), animations: 'disabled' });
  }
  await page.setViewportSize(PHONE.viewport); // the cheapest to draw meanwhile
}

/** @param {Page} page @param {string} name */
const command = (page, name) =>
  inPage(page, ({ app }, it) => void app.controls.commands[it](), name);

/**
 * Gives the standings something to show.
 * @param {import('./support/server.js').Scope} scope
 * @param {number} port
 */
async function playRankedDuel(scope, port) {
  const pair = [];
  for (const name of ['linus', 'margaret'])
    pair.push(await Client.join(scope, port, name, { room: 'den' }));
  for (const player of pair) player.send({ type: 'ready', ready: true });
  await until(() => {
    pair[0].send({ type: 'input', seq: 1, action: 'drop' });
    return pair[0].last('result');
  });
}

/** @param {import('./support/server.js').Scope} scope @param {number} players */
async function photograph(scope, players) {
  const browser = await launch(scope);
  const { port } = await startServer(scope, { countdown: 2 });
  await playRankedDuel(scope, port);
  const page = await openPage(scope, browser, port, { viewport: PHONE.viewport });
  const projector = await openPage(scope, browser, port, {
    viewport: PHONE.viewport,
    path: '/watch?room=main',
  });
  const shootBoth = async (/** @type {string} */ screen) => {
    await shoot(projector, `${players}-${screen}-projector`, ['large']);
    await shoot(page, `${players}-${screen}`);
  };
  if (players === 2) await shoot(page, 'start');
  await enter(page, 'ada');
  await page.locator('#setting-gravity').uncheck();
  const grace = await Client.join(scope, port, 'grace');
  if (players > 2) {
    await page.getByLabel('Kind of bot').selectOption('Level 1');
    await page.getByLabel('How many bots').fill(String(players - 2));
    await press(page, 'Add bots');
  }
  grace.send({ type: 'chat', text: 'Winner keeps the good chair' });
  await sees(projector, `${players} players`);
  await page.evaluate(() => scrollTo(0, 0));
  await shootBoth('lobby');

  grace.send({ type: 'ready', ready: true });
  grace.send({ type: 'watch', boards: [grace.player('ada').id] });
  await command(page, 'ready');
  await until(() => grace.room.state === 'countdown');
  await shoot(page, `${players}-countdown`, ['laptop']);
  await until(() => grace.boards.ada?.piece && grace.boards.grace?.piece);
  const hands = {
    ada: (action) => inPage(page, ({ app }, it) => app.controls.act(it), action),
    grace: (action) => grace.send({ type: 'input', seq: 1, action }),
  };
  for (const [name, act] of Object.entries(hands)) {
    const board = grace.boards[name];
    await act('hold');
    await until(() => board.hold);
    await playUntil(
      { board, port, act, attacks: true },
      () => board.pieces > (name === 'ada' ? 14 : 24),
    );
  }
  if (players > 2) await until(() => grace.tick > 15 * 60); // so that the bots have stacks
  await shootBoth('game');
  await inPage(page, ({ app }) => (app.preferences.colorblind = true));
  await shoot(page, `${players}-marks`, ['laptop']);
  await inPage(page, ({ app }) => (app.preferences.colorblind = false));
  if (players > 2) await inPage(page, ({ app }) => void app.session.send({ type: 'abort' }));
  else while (!grace.last('result')) await hands.ada('drop');
  await shootBoth('result');
  await sees(projector, 'Scan or open');
  await shoot(projector, `${players}-between-projector`, ['large']);
  if (players > 2) return;
  await page.evaluate(() => document.querySelector('[data-command=dismiss]').click());
  await press(page, 'Manage grace');
  await shoot(page, 'member');
  for (const screen of ['menu', 'options', 'standings', 'rooms']) {
    await command(page, screen);
    await shoot(page, screen);
  }
}

for (const players of sizes.length > 0 ? sizes.map(Number) : [2, 7, 99]) {
  const cleanUps = [];
  try {
    await photograph({ after: (cleanUp) => cleanUps.push(cleanUp) }, players);
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}
