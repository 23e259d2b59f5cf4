// A guest's evening: who they are, entering, playing, the bracket, and coming back.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import {
  enter,
  hasPiece,
  inPage,
  launch,
  openPage,
  PHONE,
  press,
  sees,
  startDuel,
  STILL,
} from './support/browser.js';
import { enterAda, entrantsOf, getReady, openTournament } from './support/event.js';
import { Client, startServer } from './support/server.js';
import { until } from './support/wait.js';
import { treesOf } from '../../client/web/model/bracket.js';

const browser = await launch({ after });
const hellos = (page) => page.sent.filter(({ type }) => type === 'hello');

test('a browser keeps one identity, and comes back under the name that it was given', async (t) => {
  const { port } = await startServer(t);
  await Client.join(t, port, 'ada');
  const page = await openPage(t, browser, port);
  await enter(page, 'ada');
  await sees(page, 'Players (2)');
  const given = await inPage(page, ({ app }) => app.model.me.name);
  await page.reload();
  await sees(page, 'Players (2)');
  const [first, second] = hellos(page);
  assert.match(first.identity, /^[0-9a-f]{32}$/);
  assert.notEqual(given, 'ada');
  assert.deepEqual([second.identity, second.name], [first.identity, given]);

  await page.goto(new URL('/watch', page.url()).href);
  assert.equal((await until(() => hellos(page)[2])).identity, undefined);
});

test('with storage blocked, a guest can still enter', async (t) => {
  const { server, host } = await openTournament(t, []);
  const page = await openPage(t, browser, server.port);
  await page.addInitScript(() => {
    for (const area of ['localStorage', 'sessionStorage'])
      Object.defineProperty(window, area, {
        get() {
          throw new DOMException('blocked', 'SecurityError');
        },
      });
  });
  await page.reload();
  await enter(page, 'ada');
  await press(page, 'Enter');
  await until(() => entrantsOf(host).includes('ada'));
});

test('someone in mid-round is told of a tournament, and enters without stopping', async (t) => {
  const { page, server } = await startDuel(t, browser);
  const host = await server.organiser();
  host.send({ type: 'tournament_create', name: 'Winter Cup', format: 'round_robin' });
  await sees(page, 'Winter Cup is open');
  await press(page, 'Menu');
  await press(page, 'Enter the tournament');
  await until(() => entrantsOf(host).includes('ada'));
  assert.ok(await inPage(page, ({ app }) => app.model.isPlaying));
});

test('withdrawing asks first', async (t) => {
  const event = await openTournament(t, ['<b>bob']);
  const page = await enterAda(t, browser, event);
  await press(page, 'Bracket');
  await sees(page, '<b>bob');
  await press(page, 'Withdraw');
  await press(page, 'No');
  await page.locator('#form').waitFor({ state: 'hidden' });
  assert.ok(entrantsOf(event.host).includes('ada'));
  await press(page, 'Withdraw');
  await page.locator('#form').getByRole('button', { name: 'Withdraw' }).click();
  await until(() => !entrantsOf(event.host).includes('ada'));
  await sees(page, 'Entries are open');
});

test('on a phone, a guest plays a match, watches the other, and wins the final', async (t) => {
  const event = await openTournament(t, ['bob', 'cy', 'di']);
  const { bob, cy, di } = event.entrants;
  const page = await enterAda(t, browser, event, PHONE);
  await event.start();
  await sees(page, /be ready in time, or you lose it: [12]:\d\d/);
  await sees(page, 'ada 0–0 bob');
  await sees(page, bob.room.stage);
  await press(page, 'I’m ready');
  await sees(page, 'Waiting for bob');
  await getReady(bob, cy, di);
  await bob.loseRound();
  await sees(page, 'you play cy or di next');
  assert.equal(
    await page.evaluate(() => document.documentElement.scrollWidth),
    PHONE.viewport.width,
  );

  await page.locator('#chart').getByRole('button', { name: 'Watch cy against di' }).click();
  await page.locator('#scoreboard').getByText('di').waitFor();
  await press(page, 'Bracket');
  await page.locator('#chart .tree').waitFor();
  await di.loseRound();
  await sees(page, 'be ready in time');
  await press(page, 'I’m ready');
  await getReady(cy);
  await cy.loseRound();
  await sees(page, 'You are the champion!');
  await page.locator('#podium .place-1').getByText('ada').waitFor();
  await press(page, 'Menu');
  await press(page, 'Standings');
  await page.getByRole('row', { name: /Winter Cup.*4 ada/ }).waitFor();
});

test('an arena has a table and a clock, and takes a latecomer', async (t) => {
  const event = await openTournament(t, ['bob', 'cy'], { format: 'arena', minutes: 5 });
  const { bob, cy } = event.entrants;
  await event.start();
  await getReady(bob, cy);
  const page = await enterAda(t, browser, event);
  await press(page, 'Bracket');
  await sees(page, 'Waiting for your next opponent');
  await page
    .locator('#event-clock')
    .getByText(/^4:\d\d$/)
    .waitFor();
  await page.getByRole('row', { name: /ada 0 0 0/ }).waitFor();
});

test('a bracket of 256 opens at the guest’s own match, and no two matches overlap', async (t) => {
  const event = await openTournament(t, [], { format: 'double' });
  const page = await enterAda(t, browser, event, PHONE);
  await event.host.ask({ type: 'hold', held: true }, 'organiser');
  await event.ask('add_bots', { level: 1, count: 255 });
  await event.ask('start', { seeding: 'random' });
  await sees(page, 'The organiser is holding the start');
  await press(page, 'Bracket');
  const card = await page.locator('#chart .match:has(.own)').boundingBox();
  const chart = await page.locator('#chart').boundingBox();
  assert.ok(card.y >= chart.y && card.y + card.height <= chart.y + chart.height);

  const { matches } = await until(
    () => event.host.last('tournament').matches?.length && event.host.last('tournament'),
  );
  const trees = treesOf(matches).map(({ spots }) => [...spots.values()]);
  assert.equal(trees.flat().length, matches.length);
  for (const spots of trees) {
    const touches = (a, b) => a !== b && a.column === b.column && Math.abs(a.row - b.row) < 1;
    assert.ok(!spots.some((a) => spots.some((b) => touches(a, b))));
  }
});

test('an announcement is shown where chat never is', async (t) => {
  const server = await startServer(t);
  const bob = await Client.join(t, server.port, 'bob');
  const page = await openPage(t, browser, server.port);
  await enter(page, 'ada');
  await sees(page, 'Players (2)');
  bob.send({ type: 'chat', text: 'ORGANISER go home' });
  await sees(page, 'go home');
  assert.equal(await page.locator('#announcement').textContent(), '');
  (await server.organiser()).send({ type: 'announce', text: '<b>Pizza' });
  await page.locator('#announcement').getByText('<b>Pizza').waitFor();
});

for (const signal of ['SIGKILL', 'SIGTERM']) {
  test(`after ${signal} and a restart, a player and a spectator are back in their match`, async (t) => {
    const event = await openTournament(t, ['bob'], { settings: { ...STILL, first_to: 2 } });
    const { server, entrants } = event;
    const page = await enterAda(t, browser, event);
    await event.start();
    const fan = await openPage(t, browser, server.port);
    await enter(fan, 'fan', 'Watch');
    await press(fan, 'Bracket');
    await fan.getByRole('button', { name: 'Watch bob against ada' }).first().click();
    await press(page, 'I’m ready');
    await getReady(entrants.bob);
    await entrants.bob.loseRound();
    await sees(page, 'ada 1–0 bob · match point');

    await server.stop(signal);
    await sees(page, 'Reconnecting');
    const sentBefore = page.sent.length;
    await server.start();
    await sees(page, 'be ready in time');
    await sees(page, 'ada 1–0 bob');
    await sees(fan, 'Waiting for bob and ada');
    await press(page, 'I’m ready');
    await getReady(await Client.greet(t, server.port, 'bob'));
    await hasPiece(page);
    assert.ok(!page.sent.slice(sentBefore).some(({ type }) => type === 'join'));
  });
}

test('a cancelled tournament says so, and takes its players to the main room', async (t) => {
  const { server, host, ask, start } = await openTournament(t, ['bob']);
  const page = await openPage(t, browser, server.port);
  await enter(page, 'ada');
  await press(page, 'Enter');
  await until(() => entrantsOf(host).includes('ada'));
  await start();
  await sees(page, 'Final');
  await ask('cancel');
  await sees(page, 'The organiser has cancelled Winter Cup.');
  await page.getByRole('heading', { name: 'main' }).waitFor();
});
