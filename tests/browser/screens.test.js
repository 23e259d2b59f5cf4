import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { after, test } from 'node:test';
import {
  enter,
  hasPiece,
  inPage,
  launch,
  openPage,
  PHONE,
  press,
  PROJECTOR,
  sees,
  showsStack,
  startDuel,
  STILL,
} from './support/browser.js';
import { playUntil } from './support/player.js';
import { Client, HOST, scratchFolder, startServer } from './support/server.js';
import { until } from './support/wait.js';
import { layOut } from '../../client/web/draw/layout.js';

const browser = await launch({ after });

test('the projector shows a QR code of the address, and goes where the players are', async (t) => {
  const { port } = await startServer(t);
  const page = await openPage(t, browser, port, { ...PROJECTOR, path: '/watch' });
  await sees(page, `http://${HOST}:${port}`);
  const scan = async () => {
    const path = join(scratchFolder(t), 'projector.png');
    await page.screenshot({ path });
    return execFileSync('zbarimg', ['--quiet', '--raw', '--nodbus', path]).toString().trim();
  };
  assert.equal(await scan(), `http://${HOST}:${port}`);

  const names = ['a', 'b', 'c', 'd', 'e', 'f'];
  const players = [];
  for (const name of names)
    players.push(await Client.join(t, port, name, { room: 'den', settings: STILL }));
  await sees(page, '6 players');
  await sees(page, '/?room=den');
  assert.equal(await scan(), `http://${HOST}:${port}/?room=den`);
  for (const player of players) player.send({ type: 'ready', ready: true });
  await sees(page, '6 of 6 left');
  for (let piece = 0; piece < 4; piece++)
    players[4].send({ type: 'input', seq: piece, action: 'drop' });
  await until(() => inPage(page, ({ app }) => app.lineup.order[0].name === 'e'));
  await showsStack(page, players[0].boards.e);
});

test('markup in names, rooms and chat stays text', async (t) => {
  const [name, room, text] = ['<img src=x>', '<b>den</b>', '<script>alert(1)</script><u>hi'];
  const { port } = await startServer(t);
  const other = await Client.join(t, port, name, { room });
  const page = await openPage(t, browser, port);
  const showsAsText = async (words) => {
    await sees(page, words);
    assert.equal(await page.locator('body :is(b, u, script, img[src=x])').count(), 0);
  };
  await enter(page, '<u>ada');
  await press(page, 'Rooms');
  await showsAsText(room);
  await press(page, `Join ${room}`);
  await showsAsText(name);
  other.send({ type: 'chat', text });
  await showsAsText(text);
  other.send({ type: 'ready', ready: true });
  await press(page, 'I’m ready');
  await hasPiece(page);
  while (!other.last('result')) await page.keyboard.press('Space');
  await showsAsText(`${name} wins`);
  await press(page, 'Lobby');
  await until(() => {
    other.send({ type: 'list_standings' });
    return other.last('standings')?.players.length;
  });
  await press(page, 'Standings');
  await until(async () => (await page.getByRole('cell', { name }).count()) === 2); // both tables
  await showsAsText(name);
});

test('an owner sets the room up by keyboard, from the server’s table', async (t) => {
  const { port } = await startServer(t);
  const page = await openPage(t, browser, port, PHONE);
  const use = (name) => page.getByRole('button', { name, exact: true }).press('Enter');
  await page.getByLabel('Your name').fill('ada');
  await page.keyboard.press('Enter');
  await sees(page, 'Waiting for an opponent');
  const bob = await Client.join(t, port, 'bob');
  const { settings } = await (await fetch(`http://127.0.0.1:${port}/about.json`)).json();
  assert.deepEqual(
    await page
      .locator(':is(#room-settings, #house-rules) :is(input, select)')
      .evaluateAll((fields) => fields.map(({ id }) => id)),
    settings.map(({ name }) => `setting-${name}`),
  );

  await page.locator('#setting-rules').press('ArrowDown');
  await page.locator('#setting-gravity').press('Space');
  for (const [label, value] of [
    ['Teams', '2'],
    ['Seed', '18446744073709551615'],
  ]) {
    await page.getByLabel(label, { exact: true }).fill(value);
    await page.keyboard.press('Enter');
  }
  await until(() => bob.room.settings.seed === '18446744073709551615');
  const { rules, gravity, teams } = bob.room.settings;
  assert.deepEqual({ rules, gravity, teams }, { rules: 'classic', gravity: false, teams: 2 });

  await use('Team 2');
  await page.getByLabel('Pace of the bots').selectOption('90');
  await press(page, 'Add bots');
  await sees(page, '1.5 pieces/s');
  await use('Manage bob');
  await page.getByLabel('Handicap').selectOption('30');
  await until(() => bob.player('bob').handicap === 30);
  assert.equal(bob.player('ada').team, 2);
  assert.equal(bob.room.players.filter(({ bot }) => bot).length, 1);
  assert.equal(
    await page.evaluate(() => document.documentElement.scrollWidth),
    PHONE.viewport.width,
  );
  await sees(page, 'handicap 30%');
  await use('Kick');
  await sees(page, 'Kick bob?');
  await use('Kick');
  await until(() => bob.last('left')?.reason === 'kicked');
});

test('a series goes from result to countdown to fresh boards, and makes sounds until muted', async (t) => {
  const { port } = await startServer(t, { countdown: 1 });
  const bob = await Client.join(t, port, 'bob', { settings: { ...STILL, first_to: 2 } });
  const page = await openPage(t, browser, port);
  await page.evaluate(() => {
    const { start } = OscillatorNode.prototype;
    window.tones = 0;
    OscillatorNode.prototype.start = function (when) {
      window.tones++;
      start.call(this, when);
    };
  });
  const winRound = async (round) => {
    await until(
      () => bob.room.state === 'playing' && bob.room.round === round && bob.boards.bob?.alive,
    );
    await showsStack(page, { name: 'bob', rows: Array(16).fill('.'.repeat(10)) });
    await until(() => {
      bob.send({ type: 'input', seq: 1, action: 'drop' });
      return bob.last('result')?.round === round;
    });
  };
  await enter(page, 'ada');
  await press(page, 'I’m ready');
  bob.send({ type: 'ready', ready: true });
  await winRound(1);
  await sees(page, 'You win the round!');
  await page.keyboard.press('m');
  const tones = await page.evaluate(() => window.tones);
  assert.ok(tones > 0);
  await winRound(2);
  await sees(page, 'You win the series!');
  assert.equal(await page.evaluate(() => window.tones), tones);
});

test('a locked room asks for its password, and a spectator keeps it over a reload', async (t) => {
  const { port } = await startServer(t);
  const bob = await Client.join(t, port, 'bob', { password: 'sesame' });
  const page = await openPage(t, browser, port);
  await enter(page, 'ada');
  await sees(page, 'needs a password');
  await page.getByLabel('Room password').fill('sesame');
  await press(page, 'Watch');
  await sees(page, '1 watching:');
  await page.reload();
  await press(page, 'Take a seat');
  await until(() => bob.room.players.length === 2);
});

test('a click chooses a target in a round of 99, whose board then comes live', async (t) => {
  const { port } = await startServer(t);
  const page = await openPage(t, browser, port);
  await enter(page, 'ada');
  await page.locator('#setting-gravity').uncheck();
  await page.getByLabel('How many bots').fill('98');
  await press(page, 'Add bots');
  await Client.join(t, port, 'idler');
  await sees(page, '98 of 100 ready');
  await press(page, 'Start now');
  await until(() =>
    inPage(page, ({ app, game }) => app.model.ownBoard?.piece && game.stage.slots.length === 99),
  );
  const { id, left, top } = await inPage(page, ({ app, game }) => ({
    ...game.stage.slots[70],
    id: app.lineup.order[70].id,
  }));
  await page.locator('#boards').click({ position: { x: left + 5, y: top + 5 } });
  await until(() =>
    inPage(
      page,
      ({ app: { model } }, it) => model.ownBoard.target === it && model.boards.get(it).piece,
      id,
    ),
  );
});

for (const [reducedMotion, flashes] of [
  ['no-preference', true],
  ['reduce', false],
]) {
  test(`a cleared line ${flashes ? 'flashes' : 'does not flash'} when the wish for motion is ${reducedMotion}`, async (t) => {
    const { page, bob, server } = await startDuel(t, browser, { device: { reducedMotion } });
    await page.evaluate(() => {
      performance.now = () => 1e7; // effects last for as long as the clock stands still
      document.getElementById('effects').getContext('2d').fillRect = () => (window.flashed = true);
    });
    const board = bob.boards.bob;
    const act = (action) => bob.send({ type: 'input', seq: 1, action });
    await playUntil({ board, port: server.port, act }, () => board.lines > 0);
    await showsStack(page, board);
    assert.equal(await page.evaluate(() => !!window.flashed), flashes);
  });
}

test('from 1 to 256 boards stay on the canvas and off each other, at any size', () => {
  for (const [width, height] of [
    [354, 450],
    [340, 360],
    [1360, 720],
    [1914, 1020],
    [760, 800],
  ]) {
    for (let count = 1; count <= 256; count++) {
      const { slots } = layOut(count, count % 2 === 0, { width, height }, 1);
      const where = `${count} boards in ${width}x${height}`;
      assert.ok(slots.length >= Math.min(count, width > 1000 ? 256 : 12), where);
      slots.forEach((a, at) => {
        assert.ok(
          a.x >= 0 && a.y >= 0 && a.x + a.width <= width && a.y + a.height <= height,
          where,
        );
        const touches = (b) =>
          a.x < b.x + b.width &&
          b.x < a.x + a.width &&
          a.y < b.y + b.height &&
          b.y < a.y + a.height;
        assert.ok(!slots.slice(0, at).some(touches), where);
      });
    }
  }
});
