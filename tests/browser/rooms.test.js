// What an ordinary room tells its people: ratings, scores, teams and waits.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { enter, launch, openPage, press, sees, startDuel, STILL } from './support/browser.js';
import { Client, startProxy, startServer } from './support/server.js';
import { until } from './support/wait.js';

const browser = await launch({ after });

test('a result gives the change in rating, and the standings have tonight’s table', async (t) => {
  const { page, bob } = await startDuel(t, browser, { settings: {} }); // a still game is unrated
  await bob.loseRound();
  const { players } = await until(() => bob.last('ratings'));
  const { rating, change } = players.find(({ id }) => id === bob.player('ada').id);
  await sees(page, `Your rating is now ${rating.toLocaleString('en')} (+${change})`);
  await press(page, 'Lobby');
  await press(page, 'Standings');
  await page
    .getByRole('table')
    .filter({ hasText: 'Tonight' })
    .getByRole('row', { name: `1 ada 1/1 +${change}` })
    .waitFor();
  await page.getByRole('columnheader', { name: 'All time' }).waitFor();
});

test('a link with a stray percent sign leads to the room of that name', async (t) => {
  const { port } = await startServer(t);
  const bob = await Client.join(t, port, 'bob', { room: '100%' });
  await enter(await openPage(t, browser, port, { path: '/?room=100%' }), 'ada');
  await until(() => bob.player('ada'));
});

test('the list of rooms names the players and the score, and keeps its order', async (t) => {
  const { port } = await startServer(t);
  const wish = { room: 'den', settings: { ...STILL, first_to: 3 } };
  const pair = [await Client.join(t, port, 'bob', wish), await Client.join(t, port, 'cy', wish)];
  for (const player of pair) player.send({ type: 'ready', ready: true });
  await pair[1].loseRound();
  const page = await openPage(t, browser, port);
  await enter(page, 'ada');
  await press(page, 'Rooms');
  await sees(page, 'bob 1–0 cy');
  for (const name of ['di', 'ed', 'flo']) await Client.join(t, port, name);
  await sees(page, '4 players');
  assert.deepEqual(await page.locator('#room-list strong').allTextContents(), ['den', 'main']);
});

test('an owner deals the teams, and five quick presses give a handicap of 50%', async (t) => {
  const { port } = await startServer(t);
  const page = await openPage(t, browser, port);
  await enter(page, 'ada');
  await page.getByLabel('Teams', { exact: true }).fill('2');
  await page.keyboard.press('Enter');
  await page.getByLabel('How many bots').fill('22');
  await press(page, 'Add bots');
  const bob = await Client.join(t, port, 'bob');
  const sizeOfTeamOne = () => bob.room.players.filter(({ team }) => team === 1).length;
  await until(() => bob.room.players.length === 24);
  for (const [button, by] of [
    ['Shuffle the teams', 'random'],
    ['Balance the teams by rating', 'rating'],
  ]) {
    await press(page, `Team ${3 - bob.player('ada').team}`);
    await until(() => sizeOfTeamOne() !== 12);
    await press(page, button);
    await until(() => sizeOfTeamOne() === 12);
    assert.deepEqual(page.sent.findLast(({ type }) => type === 'arrange_teams').by, by);
  }

  await press(page, 'Manage bob');
  for (let presses = 0; presses < 5; presses++)
    await page.getByLabel('Handicap').press('ArrowDown');
  await until(() => bob.player('bob').handicap === 50);
});

test('a lost player’s wait is on show, and a latecomer to a duel is told theirs', async (t) => {
  const { port } = await startServer(t);
  const proxy = await startProxy(t, port);
  const wish = { settings: { ...STILL, first_to: 2 } };
  const pair = [await Client.join(t, port, 'bob', wish), await Client.join(t, proxy.port, 'cy')];
  for (const player of pair) player.send({ type: 'ready', ready: true });
  await until(() => pair[0].boards.cy);
  const page = await openPage(t, browser, port);
  await enter(page, 'ada');
  await sees(page, 'you play after this series');
  await page.evaluate(() => {
    const pen = document.getElementById('boards').getContext('2d');
    pen.fillText = (text) => (window.counted ||= /^OFFLINE \d+$/.test(text));
  });
  proxy.cut();
  await until(() => page.evaluate(() => window.counted));
  pair[0].send({ type: 'abort' });
  await press(page, 'Lobby');
  await sees(page, /offline · seat kept: \d+:\d\d/);
});

test('a player is back in their room after a restart, and is told', async (t) => {
  const { page, server } = await startDuel(t, browser);
  await server.stop();
  await server.start();
  await sees(page, 'main has kept its settings and score');
  await sees(page, /offline · seat kept/);
});
