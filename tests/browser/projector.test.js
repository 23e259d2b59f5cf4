// /watch, which nobody touches.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { inPage, launch, openPage, PROJECTOR, sees, STILL } from './support/browser.js';
import { getReady, openTournament } from './support/event.js';
import { Client, scratchFolder, startServer } from './support/server.js';
import { until } from './support/wait.js';
import { write } from '../../client/web/draw/text.js';

const browser = await launch({ after });
const WATCH = { ...PROJECTOR, path: '/watch' };

/** Starts a round in the room "den". @returns {Promise<Client[]>} */
async function startRound(t, port, names, settings = STILL) {
  const players = [];
  for (const name of names)
    players.push(await Client.join(t, port, name, { room: 'den', settings }));
  for (const player of players) player.send({ type: 'ready', ready: true });
  await until(() => players[0].boards[names[0]]);
  return players;
}

/** @param {Client} player @param {string} name */
const topOut = (player, name) =>
  until(() => {
    player.send({ type: 'input', seq: 1, action: 'drop' });
    return !player.boards[name].alive;
  });

/** The boards on show, from left to right. */
const boardsOn = (page) =>
  inPage(page, ({ app, game }) =>
    game.stage.slots
      .map(({ x, cell }, at) => ({
        x,
        cell,
        team: app.lineup.order[at].team,
        name: app.lineup.order[at].name,
      }))
      .sort((a, b) => a.x - b.x),
  );

test('the projector tells a tournament from its entries to its podium', async (t) => {
  const names = ['ada', 'bob', 'cy', 'di'];
  const { server, entrants, start } = await openTournament(t, names, {
    settings: { ...STILL, first_to: 2 },
  });
  const { ada, bob, cy, di } = entrants;
  const page = await openPage(t, browser, server.port, WATCH);
  await sees(page, 'Scan or open to enter');
  await sees(page, '4 entrants');
  await start();
  await page.locator('#chart .match.live').nth(1).waitFor();

  await getReady(ada, bob, cy, di);
  await page.locator('#game-event').getByText('Winter Cup').waitFor();
  await page.locator('#wall canvas').waitFor();
  await page.locator('#scoreboard bdi').first().waitFor();
  const shown = await page.locator('#scoreboard bdi, #wall bdi').allTextContents();
  assert.deepEqual(shown.sort(), names);
  await until(() =>
    page.locator('#wall canvas').evaluate((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return data.some((value, at) => at % 4 < 3 && value > 200); // a piece
    }),
  );
  await Promise.all([cy.loseRound(), di.loseRound()]);
  await page.locator('#scoreboard').getByText('match point').waitFor();
  await page.locator('#wall').getByText('match point').waitFor();
  await di.loseRound();
  await page.locator('#up-next').getByText('ada – bob / cy').waitFor({ state: 'attached' });
  await cy.loseRound();
  await page.locator('#chart .won').nth(1).waitFor();

  await getReady(ada, bob);
  await page.locator('#scoreboard').getByText('ada').waitFor();
  await bob.loseRound();
  await bob.loseRound();
  await sees(page, 'ada wins the match');
  await page.locator('#podium .place-1').getByText('ada').waitFor();
  await page.locator('#podium .place-2').getByText('bob').waitFor();
});

test('a projector that is given a room stays in it, and hides chat when told', async (t) => {
  const server = await startServer(t);
  const [ada] = await startRound(t, server.port, ['ada', 'bob']);
  const page = await openPage(t, browser, server.port, { ...WATCH, path: '/watch?room=den' });
  await page.locator('#scoreboard').getByText('ada').waitFor();
  assert.equal(page.sent.find(({ type }) => type === 'overview').follow, false);
  ada.send({ type: 'chat', text: 'hello room' });
  await sees(page, 'hello room');
  const host = await server.organiser();
  host.send({ type: 'hide_chat', hidden: true });
  await page.locator('#game-chat[hidden]').waitFor({ state: 'attached' });
  host.send({ type: 'announce', text: 'Ten minutes' });
  await sees(page, 'Ten minutes');
});

test('the projector waits for a server that has stopped', async (t) => {
  const server = await startServer(t);
  const page = await openPage(t, browser, server.port, WATCH);
  await sees(page, 'Waiting for players');
  await server.stop();
  await sees(page, 'The server is shutting down. Seats are kept for ten minutes.');
  await page.evaluate(() => {
    window.attempts = 0;
    window.WebSocket = class extends WebSocket {
      attempt = window.attempts++;
    };
  });
  await until(() => page.evaluate(() => window.attempts > 2));
  await server.start();
  await startRound(t, server.port, ['ada', 'bob']);
  await page.locator('#scoreboard').getByText('ada').waitFor();
});

test('survivors grow as others go out', async (t) => {
  const { port } = await startServer(t);
  const names = [...'abcdef'];
  const players = await startRound(t, port, names);
  const page = await openPage(t, browser, port, WATCH);
  await until(async () => (await boardsOn(page)).length === 6);
  const smallest = Math.min(...(await boardsOn(page)).map(({ cell }) => cell));
  for (const at of [0, 2, 4]) await topOut(players[at], names[at]);
  await until(async () => (await boardsOn(page)).length === 3);
  const boards = await boardsOn(page);
  assert.deepEqual(boards.map(({ name }) => name).sort(), [...'bdf']);
  assert.ok(boards.every(({ cell }) => cell > smallest));
});

test('teams stand together, and are counted', async (t) => {
  const { port } = await startServer(t);
  const [first] = await startRound(t, port, [...'abcdef'], { ...STILL, teams: 2 });
  const page = await openPage(t, browser, port, WATCH);
  await until(async () => (await boardsOn(page)).length === 6);
  assert.deepEqual(
    (await boardsOn(page)).map(({ team }) => team),
    [1, 1, 1, 2, 2, 2],
  );
  await topOut(first, 'a');
  await page
    .locator('#scoreboard li', { hasText: `Team ${first.player('a').team}` })
    .getByText('2 of 3 left')
    .waitFor();
});

test('in a narrow space, each board of a duel stays under its name', async (t) => {
  const { port } = await startServer(t);
  const [, second] = await startRound(t, port, ['Christopher Lee', 'Christopher Lim']);
  const page = await openPage(t, browser, port, {
    viewport: { width: 720, height: 1000 },
    path: '/watch',
  });
  for (let seq = 1; seq <= 4; seq++) second.send({ type: 'input', seq, action: 'drop' });
  await until(async () => (await boardsOn(page)).length === 2);
  const [left, right] = await boardsOn(page);
  assert.equal(left.cell, right.cell);
  await page.locator('#scoreboard bdi').first().waitFor();
  assert.deepEqual(await page.locator('#scoreboard bdi').allTextContents(), [
    left.name,
    right.name,
  ]);
});

test('a name that is cut on the canvas keeps its end', () => {
  const written = [];
  const pen = { fillText: (text) => written.push(text) };
  for (const name of ['Christopher Lee', 'Christopher Lim'])
    write(pen, name, { size: 10, width: 40 });
  assert.deepEqual(written, ['Chri… Lee', 'Chri… Lim']);
});

test('on a server that shows a replay, the projector shows it too', async (t) => {
  const [ada, bob] = await startRound(t, (await startServer(t)).port, ['ada', 'bob']);
  await bob.loseRound();
  const { name } = await until(
    async () => (await ada.ask({ type: 'list_replays' }, 'replays')).replays[0],
  );
  const replay = join(scratchFolder(t), name);
  writeFileSync(
    replay,
    (await ada.ask({ type: 'get_replay', name, offset: 0 }, 'replay_part')).data,
  );
  const page = await openPage(t, browser, (await startServer(t, { replay })).port, WATCH);
  await until(async () => (await boardsOn(page)).length === 2);
});
