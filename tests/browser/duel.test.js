import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  actionsOf,
  enter,
  hasPiece,
  launch,
  openPage,
  PHONE,
  PHONE_ON_ITS_SIDE,
  press,
  sees,
  showsStack,
  startDuel,
  STILL,
} from './support/browser.js';
import { playUntil } from './support/player.js';
import { Client, startServer } from './support/server.js';
import { startTerminal } from './support/terminal.js';
import { until } from './support/wait.js';

const browser = await launch({ after });
const PAGE_KEYS = {
  left: 'ArrowLeft',
  right: 'ArrowRight',
  cw: 'x',
  ccw: 'z',
  flip: 'a',
  drop: 'Space',
};
const TERMINAL_KEYS = { ...PAGE_KEYS, left: 'Left', right: 'Right' };
const SMALL = { viewport: { width: 800, height: 500 } };

/** @param {{rows: string[]}} board */
const hasGarbage = (board) => board.rows.some((row) => row.includes('G'));

/**
 * A tap on a busy machine can last as long as the usual DAS.
 * @param {import('playwright-core').Page} page
 */
async function lengthenDas(page) {
  await press(page, 'Settings');
  await page.getByLabel('DAS').fill('1000');
  await press(page, 'Close');
}

test('garbage crosses both ways between a browser and a terminal, while a browser watches', async (t) => {
  const { port } = await startServer(t);
  const judge = await Client.join(t, port, 'judge', { role: 'spectator', settings: STILL });
  const page = await openPage(t, browser, port, SMALL);
  const watcher = await openPage(t, browser, port, SMALL);
  await lengthenDas(page);
  await enter(page, 'ada');
  await enter(watcher, 'eve', 'Watch');
  const terminal = startTerminal(t, ['join', `127.0.0.1:${port}`, '--name', 'bob', '--ready']);
  await sees(page, '1 of 2 ready');
  await page.keyboard.press('Enter');
  await hasPiece(page);
  await until(() => judge.boards.bob && terminal.screen().includes('NEXT'));

  const ada = {
    board: judge.boards.ada,
    port,
    attacks: true,
    act: (action) => page.keyboard.press(PAGE_KEYS[action]),
  };
  const type = async (action) => {
    // Without releases, the terminal takes a drop straight after a drop for a held key.
    if (action === 'drop') await sleep(150);
    terminal.type(TERMINAL_KEYS[action]);
  };
  const bob = { board: judge.boards.bob, port, attacks: true, act: type };
  for (const [attacker, victim] of [
    [ada, bob],
    [bob, ada],
  ]) {
    while (!hasGarbage(victim.board)) {
      await playUntil(attacker, () => victim.board.pending > 0);
      await until(() => victim.board.ripe > 0);
      await playUntil(victim, () => victim.board.pending === 0);
    }
    for (const viewer of [page, watcher]) await showsStack(viewer, victim.board);
  }
  const rose = new Set(judge.events.filter(({ event }) => event === 'garbage').map(({ id }) => id));
  assert.deepEqual(rose, new Set([ada.board.id, bob.board.id]));

  while (!judge.last('result')) await type('drop');
  await sees(page, 'You win!');
  await sees(watcher, 'ada wins');
  await until(() => terminal.screen().includes('ada wins'));
  await press(page, 'Play again');
  await until(() => judge.room.state === 'waiting' && judge.player('ada').ready);
});

/** The middle of each touch button, which must be on the screen and big enough for a thumb. */
async function touchButtons(page) {
  const places = {};
  await page.locator('#pad').waitFor();
  for (const button of await page.locator('#pad button').all()) {
    const { x, y, width, height } = await button.boundingBox();
    assert.ok(width >= 44 && height >= 44, `${width}x${height}`);
    assert.ok(x + width <= page.viewportSize().width && y + height <= page.viewportSize().height);
    places[await button.getAttribute('data-control')] = { x: x + width / 2, y: y + height / 2 };
  }
  return places;
}

test('a phone wins a sprint by touch alone, and is turned on its side halfway', async (t) => {
  const { port } = await startServer(t);
  const settings = { ...STILL, mode: 'sprint' };
  const judge = await Client.join(t, port, 'judge', { role: 'spectator', settings });
  const page = await openPage(t, browser, port, {
    ...PHONE,
    deviceScaleFactor: 1,
    reducedMotion: 'reduce',
  });
  await lengthenDas(page);
  await enter(page, 'ada');
  await page.getByRole('button', { name: 'I’m ready' }).tap();
  await hasPiece(page);
  const board = await until(() => judge.boards.ada);
  for (const [{ viewport }, lines] of [
    [PHONE, 20],
    [PHONE_ON_ITS_SIDE, 40],
  ]) {
    await page.setViewportSize(viewport);
    const places = await touchButtons(page);
    const act = (action) => page.touchscreen.tap(places[action].x, places[action].y);
    await playUntil({ board, port, act }, () => board.lines >= lines);
  }
  await sees(page, 'Goal reached');
  assert.deepEqual(await page.evaluate(() => [visualViewport.scale, String(getSelection())]), [
    1,
    '',
  ]);
});

test('a held finger repeats while another turns, and gestures move, turn, hold and drop', async (t) => {
  const { page, bob } = await startDuel(t, browser, { device: PHONE });
  const screen = await page.context().newCDPSession(page);
  const touch = (type, touchPoints, timestamp) =>
    screen.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp });
  const { left, cw } = await touchButtons(page);
  const board = bob.boards.ada;
  await touch('touchStart', [{ ...left, id: 0 }]);
  await touch('touchStart', [
    { ...left, id: 0 },
    { ...cw, id: 1 },
  ]);
  await until(() => board.piece.shape.endsWith('1') && board.piece.x <= 1);
  await touch('touchEnd', []);

  const swipe = async (dx, dy) => {
    const now = Date.now() / 1000;
    await touch('touchStart', [{ x: 100, y: 250 }], now);
    if (dx || dy) await touch('touchMove', [{ x: 100 + dx, y: 250 + dy }], now + 0.05);
    await touch('touchEnd', [], now + 0.1);
  };
  await swipe(70, 0);
  await swipe(0, 0);
  await swipe(0, -100);
  await swipe(0, 100);
  await until(() => actionsOf(page).includes('drop'));
  assert.deepEqual(actionsOf(page).slice(-6), ['right', 'right', 'right', 'cw', 'hold', 'drop']);
});
