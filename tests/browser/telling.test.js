// Whatever happens to a person, the page says what, why and what comes next.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import {
  enter,
  hasPiece,
  launch,
  openPage,
  PHONE,
  press,
  sees,
  startDuel,
  STILL,
} from './support/browser.js';
import { enterAda, getReady, openTournament } from './support/event.js';
import { Client, HOST, startServer } from './support/server.js';
import { until } from './support/wait.js';

const browser = await launch({ after });
const seesIn = (page, selector, text) => page.locator(selector).getByText(text).first().waitFor();

test('a correction that undoes a live match says so, and keeps the score', async (t) => {
  const event = await openTournament(t, ['bob', 'cy', 'di']);
  const { bob, cy, di } = event.entrants;
  const page = await enterAda(t, browser, event);
  await event.start();
  await press(page, 'I’m ready');
  await getReady(bob, cy, di);
  const { match } = cy.room;
  await Promise.all([bob.loseRound(), di.loseRound()]);
  await press(page, 'I’m ready');
  await getReady(cy);
  await hasPiece(page);
  await event.ask('report', { match, winner: 'di' });
  await seesIn(page, '#notices', /Your match against cy does not count\. Final: you play di/);
  await press(page, 'Bracket');
  await seesIn(page, '#chart', 'corrected');
  assert.equal(await page.locator(`#match-${match}`).textContent(), 'cy0dicorrected1');
});

test('a no-show is told, after the projector has counted down', async (t) => {
  const event = await openTournament(t, ['bob'], { no_show: 10 });
  const page = await enterAda(t, browser, event);
  const wall = await openPage(t, browser, event.server.port, { path: '/watch' });
  await event.start();
  await getReady(event.entrants.bob);
  await seesIn(wall, '#event-matches', /Waiting for ada: 0:\d\d/);
  assert.equal(await wall.getByText('Playing now').count(), 0);
  await sees(page, 'You were not ready in time, so your match went to bob.');
  await seesIn(page, '#chart', 'no-show');
});

test('an arena shows its clock and points in a match, and a hold stops the clock', async (t) => {
  const event = await openTournament(t, ['bob'], { format: 'arena', minutes: 5 });
  const page = await enterAda(t, browser, event);
  await event.start();
  await press(page, 'I’m ready');
  await getReady(event.entrants.bob);
  await seesIn(page, '#game-status', /[45]:\d\d left · you have 0 points/);
  await event.host.ask({ type: 'hold', held: true }, 'organiser');
  await event.entrants.bob.loseRound();
  await sees(page, 'The organiser is holding the start');
  await page.reload();
  await sees(page, 'The organiser is holding the start');
  await press(page, 'Bracket');
  await seesIn(page, '#event-status', 'On hold');
  const shown = await page.locator('#event-clock').textContent();
  const pings = () => page.sent.filter(({ type }) => type === 'ping').length;
  const before = pings();
  await until(() => pings() > before + 1); // two seconds at least
  assert.equal(await page.locator('#event-clock').textContent(), shown);
});

test('a round robin ends in a table with its tie-breaks, and the last round can be reviewed', async (t) => {
  const event = await openTournament(t, ['bob'], { format: 'round_robin' });
  const page = await enterAda(t, browser, event);
  const wall = await openPage(t, browser, event.server.port, { path: '/watch' });
  await event.start();
  await press(page, 'I’m ready');
  await getReady(event.entrants.bob);
  await event.entrants.bob.loseRound();
  await page.getByRole('columnheader', { name: 'Rounds won minus lost' }).waitFor();
  await press(page, 'Review your last round');
  await sees(page, 'finesse fault');
  await wall.locator('#podium').waitFor();
  await wall.getByRole('row', { name: /^2 bob 0 1 0 0 -1$/ }).waitFor();
  assert.ok(await wall.locator('#podium').isHidden());
});

test('a casual game is never projected under a tournament’s name', async (t) => {
  const event = await openTournament(t, ['cy', 'di']);
  const { port } = event.server;
  const wall = await openPage(t, browser, port, { path: '/watch' });
  const pair = [];
  for (const name of ['ada', 'bob'])
    pair.push(await Client.join(t, port, name, { settings: STILL }));
  for (const player of pair) player.send({ type: 'ready', ready: true });
  const fixed = await openPage(t, browser, port, { path: '/watch?room=main' });
  await seesIn(fixed, '#scoreboard', 'ada');
  assert.equal(await fixed.locator('#game-event').textContent(), '');
  await sees(wall, 'Scan or open to enter');
});

test('calling a rated round off asks first, and names the cost', async (t) => {
  const { port } = await startServer(t);
  const page = await openPage(t, browser, port);
  await enter(page, 'ada');
  await press(page, 'I’m ready');
  const bob = await Client.join(t, port, 'bob');
  bob.send({ type: 'ready', ready: true });
  await hasPiece(page);
  await press(page, 'Menu');
  await press(page, 'Call off the round');
  await sees(page, 'It counts as your loss, and lowers your rating.');
  assert.equal(bob.room.state, 'playing');
  await press(page, 'Call off the round');
  await until(() => bob.last('result'));
});

test('a numbered name is explained, and a new one holds at once and after a reload', async (t) => {
  const { port } = await startServer(t);
  const other = await Client.join(t, port, 'Bea');
  const page = await openPage(t, browser, port);
  await enter(page, 'Bea');
  await sees(page, 'Somebody else has the name Bea here, so you are Bea-2.');
  await press(page, 'Menu');
  await press(page, 'Change your name');
  await page.keyboard.type('Beatrix\n');
  await sees(page, 'Your name is now Beatrix.');
  assert.deepEqual(await page.locator('#notices p').allTextContents(), [
    'Your name is now Beatrix.',
  ]);
  await until(() => other.player('Beatrix'));
  await page.reload();
  await seesIn(page, '#players', 'Beatrix');
  assert.equal(page.sent.findLast(({ type }) => type === 'hello').name, 'Beatrix');
});

test('a lobby says why it cannot start or will not count, and its link names the room', async (t) => {
  const { port } = await startServer(t);
  const bob = await Client.join(t, port, 'bob', { room: 'my den', settings: { teams: 2 } });
  const page = await openPage(t, browser, port, { ...PHONE, path: '/?room=my den' });
  await enter(page, 'ada');
  await sees(page, `http://${HOST}:${port}/?room=my%20den`);
  const { id } = await until(() => bob.player('ada'));
  bob.send({ type: 'seat', id, team: bob.player('bob').team, handicap: 20 });
  bob.send({ type: 'ready', ready: true });
  await press(page, 'I’m ready');
  await sees(page, 'Everyone is on one team');
  await sees(page, 'handicap 20%');
  await sees(page, 'With a handicap, the round does not count in the standings.');

  bob.send({ type: 'chat', text: 'change sides' });
  await press(page, 'Chat from bob: change sides');
  await page.locator('#unread').waitFor({ state: 'hidden' });
});

test('a result leads with plain words, with the teams’ score, and after a reload too', async (t) => {
  const { page, bob } = await startDuel(t, browser, {
    settings: { ...STILL, teams: 2, first_to: 2 },
  });
  await bob.loseRound();
  await sees(page, /You cleared 0 lines in 0:\d\d\./);
  await sees(page, `Team ${bob.player('ada').team}: 1 win`);
  assert.deepEqual(await page.locator('#ranking th').allTextContents(), [
    'Place',
    'Name',
    'Team',
    'Rows sent',
    'Lines',
  ]);
  await until(() => bob.room.state === 'playing' && bob.room.round === 2);
  await bob.loseRound();
  await page.reload();
  await sees(page, 'You win the series!');
  assert.equal(await page.locator('#game-status').textContent(), '');
});

test('a full room offers no seat', async (t) => {
  const { port } = await startServer(t);
  await Client.join(t, port, 'bob', { settings: { max_players: 1 } });
  const page = await openPage(t, browser, port);
  await enter(page, 'ada', 'Watch');
  await sees(page, '1 watching');
  assert.ok(await page.locator('#take-seat').isHidden());
  await press(page, 'Rooms');
  await page.getByRole('button', { name: 'Watch main' }).waitFor();
  assert.equal(await page.getByRole('button', { name: 'Join main' }).count(), 0);
});
