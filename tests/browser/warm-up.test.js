// The side board, by keys and by touch.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import {
  enter,
  hasPiece,
  inPage,
  launch,
  openPage,
  paintedRows,
  PHONE,
  press,
  sees,
  STILL,
} from './support/browser.js';
import { openTournament } from './support/event.js';
import { Client, startProxy, startServer } from './support/server.js';
import { until } from './support/wait.js';

const browser = await launch({ after });

const sideBoard = (page) => inPage(page, ({ app }) => app.side?.ownBoard);
const hasSidePiece = (page) => until(async () => (await sideBoard(page))?.piece);
const showsADrop = (page) =>
  until(async () => (await paintedRows(page, 'ada', 1))[0]?.includes('#'));

test('a side board gives way to the round, and a key held on it moves no real piece', async (t) => {
  const server = await startServer(t);
  const bob = await Client.join(t, server.port, 'bob', { settings: STILL });
  const page = await openPage(t, browser, server.port);
  await enter(page, 'ada');
  await sees(page, 'Warm up');
  await page.keyboard.press('w');
  await hasSidePiece(page);
  await page.keyboard.press('Space');
  await showsADrop(page);
  await page.keyboard.press('Enter');
  await sees(page, '1 of 2 ready');

  await page.keyboard.down('ArrowLeft');
  await until(async () => (await sideBoard(page)).piece.x <= 1);
  bob.send({ type: 'ready', ready: true });
  await hasPiece(page);
  await page.getByText('Warming up').waitFor({ state: 'hidden' });
  await page.keyboard.press('Space');
  await until(() => bob.boards.ada?.pieces === 1);
  const real = page.sent.filter(({ type, side }) => type === 'input' && !side);
  assert.deepEqual(
    real.map(({ action }) => action),
    ['drop'],
  );
});

test('a phone warms up beside a round, through a lost link, and goes back to watching', async (t) => {
  const server = await startServer(t);
  const bob = await Client.join(t, server.port, 'bob', { settings: STILL });
  const kim = await Client.join(t, server.port, 'kim');
  for (const player of [bob, kim]) player.send({ type: 'ready', ready: true });
  await until(() => bob.boards.kim);
  const proxy = await startProxy(t, server.port);
  const page = await openPage(t, browser, proxy.port, PHONE);
  await enter(page, 'ada', 'Watch');
  await press(page, 'Warm up');
  await sees(page, '2 of 2 left in the round');
  await hasSidePiece(page);
  await page.getByLabel('Drop', { exact: true }).tap();
  await showsADrop(page);

  proxy.cut();
  await sees(page, 'Reconnecting');
  proxy.refusing = false;
  await until(async () => (await sideBoard(page))?.pieces === 0);
  await press(page, 'Back');
  await until(async () => (await paintedRows(page, 'bob', 1)).length > 0);
});

test('an entrant is called from the side board, and gets ready there', async (t) => {
  const { server, entrants, start } = await openTournament(t, ['bob']);
  const { bob } = entrants;
  const page = await openPage(t, browser, server.port);
  await enter(page, 'ada');
  await press(page, 'Enter');
  await sees(page, 'You are in.');
  await press(page, 'Warm up');
  await hasSidePiece(page);
  await start();
  await sees(page, 'Your match: be ready in time');
  await press(page, 'I’m ready');
  await until(() => bob.room?.match && bob.player('ada').ready);
  assert.ok(await sideBoard(page));
  bob.send({ type: 'ready', ready: true });
  await hasPiece(page);
  assert.equal(await sideBoard(page), undefined);
});
