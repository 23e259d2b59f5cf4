// A short run in Firefox. The other files test everything in Chromium.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import {
  hasPiece,
  launchFirefox,
  openPage,
  press,
  sees,
  showsStack,
  startDuel,
} from './support/browser.js';
import { startProxy } from './support/server.js';
import { until } from './support/wait.js';

const browser = await launchFirefox({ after });

test('Firefox plays a duel by keyboard, draws both boards, and shows the result and the standings', async (t) => {
  const { page, bob } = await startDuel(t, browser);
  const { ada } = bob.boards;
  await page.keyboard.press('x');
  await until(() => ada.piece.shape.endsWith('1'));
  await page.keyboard.down('ArrowLeft');
  await until(() => ada.piece.x <= 0); // further than one press goes
  await page.keyboard.up('ArrowLeft');
  await page.keyboard.press('Space');
  bob.send({ type: 'input', seq: 1, action: 'drop' });
  await until(() => ada.pieces === 1 && bob.boards.bob.pieces === 1);
  await showsStack(page, ada);
  await showsStack(page, bob.boards.bob);

  await bob.loseRound();
  await sees(page, 'You win!');
  await press(page, 'Lobby');
  await press(page, 'Standings');
  await page.getByRole('dialog').waitFor();
});

test('Firefox keeps its seat through a cut link and through a reload', async (t) => {
  let proxy;
  const route = async (port) => (proxy = await startProxy(t, port)).port;
  const { page, bob } = await startDuel(t, browser, { route });
  proxy.cut();
  await until(() => !bob.player('ada').connected);
  proxy.refusing = false;
  await until(() => bob.player('ada').connected);

  await page.reload();
  await hasPiece(page);
  await page.keyboard.press('Space');
  await until(() => bob.boards.ada.pieces === 1);
  assert.equal(bob.room.players.length, 2);
});

test('Firefox on a projector follows a round to its winner', async (t) => {
  const { server, bob } = await startDuel(t, browser);
  const projector = await openPage(t, browser, server.port, { path: '/watch' });
  bob.send({ type: 'input', seq: 1, action: 'drop' });
  await until(() => bob.boards.bob.pieces === 1);
  await showsStack(projector, bob.boards.bob);
  await bob.loseRound();
  await sees(projector, 'ada wins');
});
