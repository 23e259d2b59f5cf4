// Nothing that a person types or presses is lost, or taken for something else.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import {
  actionsOf,
  enter,
  hasPiece,
  holdGamepads,
  inPage,
  launch,
  openPage,
  press,
  sees,
  startDuel,
} from './support/browser.js';
import { Client, startProxy, startServer } from './support/server.js';
import { until } from './support/wait.js';

const browser = await launch({ after });

/** "ada" owns a lobby in the page, and "bob" is in it. */
async function openLobby(t) {
  const { port } = await startServer(t);
  const proxy = await startProxy(t, port);
  const page = await openPage(t, browser, proxy.port);
  await enter(page, 'ada');
  await sees(page, 'Players (1)');
  const bob = await Client.join(t, port, 'bob');
  await sees(page, 'Players (2)');
  return { page, bob, proxy };
}

const chatOf = (client) =>
  client.messages.filter(({ type }) => type === 'chat').map(({ text }) => text);

test('chat and a setting wait for a link that is down, and arrive once', async (t) => {
  const { page, bob, proxy } = await openLobby(t);
  await page.getByLabel('Say something').pressSequentially('before\n');
  await until(() => inPage(page, ({ app }) => !app.session.hasUndelivered));
  proxy.cut();
  await sees(page, 'Reconnecting');
  await page.getByLabel('Say something').pressSequentially('during\n');
  await page.locator('#setting-gravity').uncheck();
  await sees(page, 'Your choice will be sent.');
  proxy.refusing = false;
  await until(() => bob.room.settings.gravity === false);
  assert.deepEqual(chatOf(bob), ['before', 'during']);
});

test('a line that is being typed as the round starts stays a line', async (t) => {
  const { page, bob } = await openLobby(t);
  await press(page, 'I’m ready');
  await page.getByLabel('Say something').pressSequentially('good luck');
  bob.send({ type: 'ready', ready: true });
  await hasPiece(page);
  await page.keyboard.type(' my man\n');
  assert.equal((await until(() => bob.last('chat'))).text, 'good luck my man');
  await page.keyboard.press('x');
  assert.deepEqual(await until(() => actionsOf(page).length && actionsOf(page)), ['cw']);
});

test('an older tab keeps the options that a newer one has set', async (t) => {
  const { port } = await startServer(t);
  const older = await openPage(t, browser, port);
  await older.getByLabel('Your name').waitFor();
  const newer = await older.context().newPage();
  await newer.goto(older.url());
  await press(newer, 'Settings');
  await newer.getByLabel('DAS').fill('90');
  await press(newer, 'Close');
  await enter(older, 'ada');
  await newer.reload();
  assert.deepEqual(await inPage(newer, ({ app }) => [app.preferences.das, app.preferences.name]), [
    90,
    'ada',
  ]);
});

test('a double click readies once, and Enter after adding a bot adds no other', async (t) => {
  const { page, bob } = await openLobby(t);
  const readies = () => page.sent.filter(({ type }) => type === 'ready').map(({ ready }) => ready);
  await page.locator('#ready').dblclick({ delay: 50 });
  await sees(page, 'Ready ✓');
  await press(page, 'Add bots');
  await page.keyboard.press('Enter');
  await until(() => readies().length > 1 && bob.room.players.length > 2);
  await until(() => !bob.player('ada').ready);
  assert.deepEqual(readies(), [true, false]);
  assert.equal(bob.room.players.length, 3);
});

test('Enter after a password still asks to watch', async (t) => {
  const { port } = await startServer(t);
  const bob = await Client.join(t, port, 'bob', { password: 'sesame' });
  const page = await openPage(t, browser, port);
  await enter(page, 'ada', 'Watch');
  await page.getByLabel('Room password').pressSequentially('sesame\n');
  await until(() => bob.room.spectators === 1);
});

test('taking a key from another control is said, and hints name no gamepad button', async (t) => {
  const { page } = await openLobby(t);
  await press(page, 'Settings');
  await press(page, 'Add a key for Hold');
  await page.keyboard.press('Space');
  await sees(page, 'Space was taken from "Drop", which now has no key');
  await press(page, 'Close');
  assert.match(await page.locator('#key-hints').textContent(), /no keydrop/);
});

test('in a round, the keys of Firefox’s find bar are kept from the browser', async (t) => {
  const { page } = await startDuel(t, browser);
  await page.evaluate(() => {
    window.kept = [];
    addEventListener('keydown', (event) => window.kept.push(event.defaultPrevented));
  });
  for (const key of ['/', "'", 'F2']) await page.keyboard.press(key);
  assert.deepEqual(await page.evaluate(() => window.kept), [true, true, false]);
});

test('a gamepad without the standard mapping has a D-pad, of either kind, and a button that drops', async (t) => {
  const { page, bob } = await startDuel(t, browser);
  const board = bob.boards.ada;
  const hold = (axes, down) => holdGamepads(page, [{ mapping: '', axes, buttons: 12, down }]);
  await hold([0, 0, 0, 0, 0, 0, 1, 0]);
  await until(() => board.piece.x >= 7);
  await hold([0, 0, 0, 0, 0, 0, 0, 0, 0, 5 / 7]);
  await until(() => board.piece.x <= 1);
  await hold([0, 0, 0, 0, 0, 0, 0, 0, 0, 9 / 7], 2);
  await until(() => board.pieces === 1);
});

test('the browser’s Back closes a dialog or a list, and then leaves', async (t) => {
  const { page } = await openLobby(t);
  const back = () => page.evaluate(() => history.back());
  await press(page, 'Standings');
  await back();
  await page.locator('#standings').waitFor({ state: 'hidden' });
  await press(page, 'Rooms');
  await back();
  await sees(page, 'Players (2)');
  await press(page, 'Settings');
  await press(page, 'Close');
  await back();
  await page.waitForURL('about:blank');
});

test('a lone game stands still under its menu, and “Paused” can be pressed away', async (t) => {
  const { port } = await startServer(t);
  const page = await openPage(t, browser, port);
  await enter(page, 'ada');
  await page.locator('#setting-mode').selectOption('sprint');
  const fan = await Client.join(t, port, 'fan', { role: 'spectator' });
  await press(page, 'I’m ready');
  await hasPiece(page);
  await press(page, 'Menu');
  await until(() => fan.room.paused);
  await press(page, 'Close');
  await until(() => !fan.room.paused);
  await until(() => inPage(page, ({ app }) => !app.model.room.paused));
  await page.keyboard.press('p');
  await page.getByText('Paused', { exact: true }).first().click();
  await until(() => fan.messages.filter(({ paused }) => paused).length > 1 && !fan.room.paused);
});

test('practice’s menu leads to the rooms and to progress', async (t) => {
  const { port } = await startServer(t);
  const page = await openPage(t, browser, port);
  await enter(page, 'ada', 'Practise');
  await press(page, 'Start practice');
  await hasPiece(page);
  await press(page, 'Menu');
  await press(page, 'Progress');
  await press(page, 'Close');
  await press(page, 'Menu');
  await press(page, 'Rooms');
  await page.getByRole('button', { name: /^Watch practice/ }).waitFor();
});
