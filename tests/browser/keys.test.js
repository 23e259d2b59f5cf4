import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Handling } from '../../client/web/input/handling.js';
import {
  actionsOf,
  enter,
  holdGamepads,
  inPage,
  launch,
  openPage,
  press,
  sees,
  startDuel,
  STILL,
} from './support/browser.js';
import { Client, startServer } from './support/server.js';
import { until } from './support/wait.js';

const browser = await launch({ after });

/**
 * What Handling sends over 300 ms, as "TIME ACTION".
 * @param {import('../../client/web/input/handling.js').Rates} rates
 * @param {Record<number, string>} strokes by time: "+left" presses and "-left" releases. The
 * server's news is "#pieces" for a board that takes keys, and "!" for one that does not.
 */
function handle(rates, strokes) {
  const sent = [];
  let now = 0;
  const handling = new Handling(rates, (action) => sent.push(`${now} ${action}`));
  for (; now < 300; now++) {
    const key = strokes[now]?.slice(1);
    if (strokes[now]?.startsWith('+')) handling.press(key, key, now);
    else if (strokes[now]?.startsWith('-')) handling.release(key, now);
    else if (strokes[now]) handling.follow(strokes[now] !== '!', Number(key), now);
    if (handling.deadline <= now) handling.advance(now);
  }
  return sent.join(', ');
}

test('held keys follow DAS, ARR and the soft-drop rate', () => {
  const rates = { das: 100, arr: 50, softDrop: 30 };
  assert.equal(
    handle(rates, { 0: '+left', 120: '+cw', 210: '-left' }),
    '0 left, 100 left, 120 cw, 150 left, 200 left',
  );
  assert.equal(
    handle(rates, { 0: '+left', 110: '+right', 190: '-right' }),
    '0 left, 100 left, 110 right, 240 left, 290 left',
  );
  assert.equal(handle(rates, { 0: '+down', 70: '-down' }), '0 down, 30 down, 60 down');
  assert.equal(handle(rates, { 0: '+drop' }), '0 drop');
  const instant = { das: 100, arr: 0, softDrop: 0 };
  assert.equal(
    handle(instant, { 0: '+right', 105: '+cw', 110: '-right' }),
    '0 right, 100 right_wall, 105 cw, 105 right_wall',
  );
  assert.equal(handle(instant, { 0: '+down', 10: '-down' }), '0 floor');
});

const GUARDED = { das: 50, arr: 30, softDrop: 30, dropPause: 0, dropGuard: 150 };

test('a drop is ignored just after a lock by itself, but not after a lock by our own drops', () => {
  assert.equal(handle(GUARDED, { 0: '#0', 100: '#1', 130: '+drop', 250: '+drop' }), '250 drop');
  assert.equal(
    handle(GUARDED, { 0: '+drop', 50: '+drop', 100: '#1', 150: '#2', 160: '+drop' }),
    '0 drop, 50 drop, 160 drop',
  );
  assert.equal(handle(GUARDED, { 0: '!', 10: '#40', 20: '+drop' }), '20 drop');
  assert.equal(handle(GUARDED, { 0: '!', 1: '+drop', 2: '#0', 3: '#1', 4: '+drop' }), '1 drop');
});

test('held keys pause after a drop', () => {
  const rates = { ...GUARDED, arr: 0, dropPause: 100 };
  assert.equal(
    handle(rates, { 0: '+left', 60: '+drop', 70: '+cw', 165: '-left' }),
    '0 left, 50 left_wall, 60 drop, 70 cw, 160 left_wall',
  );
});

test('only a hold and a turn that are still down act when the round starts', () => {
  const strokes = { 0: '!', 1: '+cw', 2: '+ccw', 3: '+hold', 4: '+drop', 5: '-ccw' };
  assert.equal(
    handle(GUARDED, { ...strokes, 100: '#0', 200: '#0' }),
    '1 cw, 2 ccw, 3 hold, 4 drop, 100 hold, 100 cw',
  );
});

test('a turn that is kept down through the countdown reaches the server', async (t) => {
  const server = await startServer(t, { countdown: 2 });
  const page = await openPage(t, browser, server.port);
  const bob = await Client.join(t, server.port, 'bob', { settings: STILL });
  await enter(page, 'ada');
  await press(page, 'I’m ready');
  bob.send({ type: 'ready', ready: true });
  await until(() => inPage(page, ({ app }) => app.model.isPlaying));
  await page.keyboard.down('x');
  await until(() => bob.boards.ada?.piece?.shape.endsWith('1') && actionsOf(page).length > 0);
  assert.deepEqual(actionsOf(page), ['cw']);
});

test('the handling can be tried in the options, and Ctrl can be a control', async (t) => {
  const prepare = async (page) => {
    const markAt = (area) =>
      until(() => page.locator('#trial-mark').evaluate((it, at) => it.style.gridArea === at, area));
    await press(page, 'Settings');
    await press(page, 'Add a key for Turn anticlockwise');
    await page.keyboard.press('Control');
    await page.getByLabel('Try the handling').click();
    await page.keyboard.down('ArrowRight');
    await markAt('1 / 10');
    await page.keyboard.up('ArrowRight');
    await page.keyboard.press('Space');
    await markAt('1 / 5');
    await page.keyboard.press('Escape');
  };
  const { page } = await startDuel(t, browser, { prepare });
  await page.keyboard.press('Control+KeyC');
  await page.keyboard.press('Alt+KeyX');
  await page.keyboard.press('Space');
  await until(() => actionsOf(page).includes('drop'));
  assert.deepEqual(actionsOf(page), ['ccw', 'hold', 'drop']);
});

/** The actions that the page sends from now to its second ping: many DAS delays. */
async function actionsWhileIdle(page) {
  const pings = () => page.sent.filter(({ type }) => type === 'ping').length;
  const first = pings() + 1;
  await until(() => pings() >= first);
  const before = actionsOf(page).length;
  await until(() => pings() > first);
  return actionsOf(page).slice(before);
}

test('a held key outlasts a turn, a held drop locks one piece, and lost focus lets go', async (t) => {
  const { page, bob } = await startDuel(t, browser, {
    device: { viewport: { width: 800, height: 300 } },
  });
  const board = bob.boards.ada;
  await page.keyboard.down('ArrowLeft');
  await page.keyboard.press('X');
  await until(() => board.piece.shape.endsWith('1') && board.piece.x <= 1);
  for (let repeat = 0; repeat < 5; repeat++) await page.keyboard.down('Space');
  await until(() => board.pieces === 1 && board.piece.x <= 1);
  await page.keyboard.down('ArrowDown');
  await until(() => board.piece.y === board.piece.ghost);

  await page.evaluate(() => dispatchEvent(new Event('blur')));
  assert.deepEqual(await actionsWhileIdle(page), []);
  assert.equal(board.pieces, 1);
  assert.equal(await page.evaluate(() => scrollY), 0);
});

test('a new key and a new ARR are remembered, and chat plays nothing', async (t) => {
  const prepare = async (page) => {
    await press(page, 'Settings');
    await page.getByLabel('ARR').fill('0');
    await press(page, 'Add a key for Right');
    await page.keyboard.press('KeyC'); // which was Hold
    await page.reload();
  };
  const { page, bob } = await startDuel(t, browser, { prepare });
  await page.keyboard.press('t');
  await page.keyboard.type('c x z\n');
  await until(() => bob.last('chat')?.text === 'c x z');
  await page.keyboard.down('c');
  await until(() => actionsOf(page).length > 1);
  assert.deepEqual(actionsOf(page).slice(0, 2), ['right', 'right_wall']);
});

test('Space drops a piece after a click on a button, and Escape opens the menu', async (t) => {
  const { page, bob } = await startDuel(t, browser, { settings: {} }); // rated, so leaving asks first
  await press(page, 'Mute');
  await page.keyboard.press('Space');
  await until(() => bob.boards.ada.pieces === 1);
  assert.equal(await inPage(page, ({ app }) => app.preferences.muted), true);
  await page.keyboard.press('Escape');
  await press(page, 'Forfeit and leave');
  await sees(page, 'lowers your rating');
  await press(page, 'Forfeit');
  await until(() => bob.last('result')?.winners[0] === bob.boards.bob.id);
});

test('a gamepad moves, turns and drops', async (t) => {
  const { page, bob } = await startDuel(t, browser);
  const board = bob.boards.ada;
  const hold = (x, down) =>
    holdGamepads(page, [null, { mapping: 'standard', axes: [x, 0], buttons: 16, down }]);
  await hold(1, 1);
  await until(() => board.piece.shape.endsWith('1') && board.piece.x >= 8);
  await hold(0, 12);
  await until(() => board.pieces === 1);
});
