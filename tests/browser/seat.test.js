// Whatever happens to the tab or the link, the seat is kept.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import {
  enter,
  hasPiece,
  inPage,
  launch,
  openPage,
  sees,
  showsStack,
  startDuel,
} from './support/browser.js';
import { Client, startProxy, startServer } from './support/server.js';
import { until } from './support/wait.js';

const browser = await launch({ after });

/** The page drops a piece on the board that "ada" has had all along. */
async function playsOn(page, bob) {
  const board = bob.boards.ada;
  const { pieces } = board;
  await hasPiece(page);
  await page.keyboard.press('Space');
  await until(() => board.pieces === pieces + 1);
  await showsStack(page, board);
  assert.deepEqual(
    bob.room.players.map(({ name }) => name),
    ['bob', 'ada'],
  );
}

test('a reload keeps the seat, and so does a new tab under the same name', async (t) => {
  const { page, bob } = await startDuel(t, browser);
  await playsOn(page, bob);
  await page.reload();
  await playsOn(page, bob);

  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await enter(tab, 'ada');
  await playsOn(tab, bob);
  await sees(page, 'Another connection has taken over this seat.');
});

test('a link that is cut, or goes silent, comes back to the same seat', async (t) => {
  let proxy;
  const route = async (port) => (proxy = await startProxy(t, port)).port;
  const { page, bob } = await startDuel(t, browser, { route });
  proxy.cut();
  await sees(page, 'Reconnecting');
  await until(() => !bob.player('ada').connected);
  proxy.refusing = false;
  await until(() => bob.player('ada').connected);
  await page.getByText('Reconnecting').waitFor({ state: 'detached' });
  await playsOn(page, bob);

  const welcomed = () => inPage(page, ({ app }) => app.session.state === 'open');
  const { sockets } = page;
  proxy.silence();
  await until(async () => page.sockets > sockets && (await welcomed()));
  await playsOn(page, bob);
});

test('a tab whose timers and animation frames have stopped keeps its link and its boards', async (t) => {
  const { page, bob } = await startDuel(t, browser);
  await until(() => page.sent.some(({ type }) => type === 'ping'));
  await page.evaluate(() => {
    window.requestAnimationFrame = () => 0;
    for (let timer = setTimeout(() => {}); timer > 0; timer--) clearInterval(timer);
  });
  const silentUntil = bob.tick + 17 * 60; // the server allows 15 s of silence
  await until(() => {
    bob.send({ type: 'input', seq: 1, action: 'left_wall' });
    return bob.tick > silentUntil;
  });
  bob.send({ type: 'input', seq: 2, action: 'drop' });
  await until(() =>
    inPage(page, ({ app }, id) => app.model.boards.get(id).pieces === 1, bob.boards.bob.id),
  );
  assert.equal(page.sockets, 1);
  assert.equal(bob.player('ada').connected, true);
});

test('a wrong password, a bad name and a server that has gone get plain words', async (t) => {
  const server = await startServer(t, { password: 'sesame' });
  const page = await openPage(t, browser, server.port);
  const latecomer = await openPage(t, browser, server.port);
  await page.locator('#password').fill('wrong');
  await enter(page, 'ada');
  await sees(page, 'That is the wrong password. Ask the host for it.');
  await page.locator('#password').fill('sesame');
  await enter(page, '');
  await sees(page, 'Type a name first');
  await enter(page, 'a'.repeat(40));
  await sees(page, '16');
  await enter(page, 'ada');
  await sees(page, 'A password is needed');
  await page.reload();
  await sees(page, 'Waiting for an opponent');

  await latecomer.getByLabel('Your name').waitFor();
  await server.stop();
  await sees(page, 'The server is shutting down. Seats are kept for ten minutes.');
  await enter(latecomer, 'bob');
  await sees(latecomer, 'Cannot reach the server');
});

test('damaged storage stops nobody from playing', async (t) => {
  const { port } = await startServer(t);
  const bob = await Client.join(t, port, 'bob');
  const page = await openPage(t, browser, port);
  await page.evaluate(() => {
    localStorage.setItem('linefall.preferences', '{"keys":{"left":3},"keyCaps":null,"das":"x"}');
    localStorage.setItem('linefall.seat', '{');
    sessionStorage.setItem('linefall.visit', 'null');
  });
  await page.reload();
  await enter(page, 'ada');
  await sees(page, 'sideways');
  await until(() => bob.player('ada'));
});

test('a locked room is still locked after a closed tab and a restart', async (t) => {
  const server = await startServer(t);
  const bob = await Client.join(t, server.port, 'bob', { room: 'den', password: 'sesame' });
  const page = await openPage(t, browser, server.port, { path: '/?room=den' });
  await enter(page, 'ada');
  await page.locator('#room-password').fill('sesame');
  await page.locator('#room-password').press('Enter');
  await until(() => bob.player('ada'));
  await sees(page, 'I’m ready'); // by now it has stored the visit, and will not undo the clearing
  await page.evaluate(() => sessionStorage.clear());
  await page.reload();
  await enter(page, 'ada');
  await sees(page, 'bob');
  await server.stop();
  await server.start();
  await sees(page, 'den has kept its settings and score');
  const eve = await Client.greet(t, server.port, 'eve');
  await assert.rejects(eve.ask({ type: 'join', room: 'den', role: 'player' }, 'room'), /password/);
});

test('an invitation leads to its room, whatever seat the tab had', async (t) => {
  const { port } = await startServer(t);
  const bob = await Client.join(t, port, 'bob', { room: 'friends' });
  const page = await openPage(t, browser, port);
  await enter(page, 'ada');
  await sees(page, 'I’m ready');
  await page.goto(`${page.url()}?room=friends`);
  await until(() => bob.player('ada'));
});

test('a round that ends while the page is away still shows its result', async (t) => {
  const { bob, page } = await startDuel(t, browser);
  const address = page.url();
  await page.goto('about:blank');
  await until(() => !bob.player('ada').connected);
  await bob.loseRound();
  await page.goto(address);
  await sees(page, 'You win!');
});

test('an invitation to a locked room asks somebody who has a seat for its password', async (t) => {
  const { port } = await startServer(t);
  const bob = await Client.join(t, port, 'bob', { room: 'friends', password: 'sesame' });
  const page = await openPage(t, browser, port);
  await enter(page, 'ada');
  await sees(page, 'I’m ready');
  await page.goto(`${page.url()}?room=friends`);
  await page.locator('#room-password').fill('sesame');
  await page.locator('#room-password').press('Enter');
  await until(() => bob.player('ada'));
});
