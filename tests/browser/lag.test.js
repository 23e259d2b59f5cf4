import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Prediction } from '../../client/web/model/prediction.js';
import { inPage, launch, paintedRows, sees, startDuel } from './support/browser.js';
import { startProxy } from './support/server.js';
import { until } from './support/wait.js';

const browser = await launch({ after });

/** Keeps the page's socket in `window.socket`. */
const exposeSocket = (page) =>
  page.evaluate(() => {
    window.WebSocket = class extends WebSocket {
      constructor(url) {
        super(url);
        window.socket = this;
      }
    };
  });

/** Down and up in one task: on a busy machine a real tap can last long enough to repeat. */
const tap = (page, code) =>
  page.evaluate((code) => {
    for (const type of ['keydown', 'keyup'])
      document.activeElement.dispatchEvent(
        new KeyboardEvent(type, { code, key: code, bubbles: true, cancelable: true }),
      );
  }, code);

test('moves are painted while the link is stalled, and the server then agrees', async (t) => {
  let proxy;
  const route = async (port) => (proxy = await startProxy(t, port)).port;
  const settings = { gravity: false, seed: '1' }; // J comes first
  const { page, bob } = await startDuel(t, browser, { settings, route });
  proxy.stall(true);
  for (const key of ['Up', 'Left', 'Left', 'Down', 'Down']) await tap(page, `Arrow${key}`);
  const expected = ['..#.......', '..#.......', '..##......', '..........'];
  await until(
    async () => String((await paintedRows(page, 'ada', 20)).slice(16)) === String(expected),
  );
  assert.equal(bob.boards.ada.piece.x, 4);
  proxy.stall(false);
  await until(() => inPage(page, ({ app }) => !app.model.ownBoard.told));
  const piece = await inPage(page, ({ app }) => app.model.ownBoard.piece);
  assert.deepEqual(piece, { shape: 'J1', x: 2, y: 17, ghost: 1 });
});

test('a drop that clears, a hold and the next moves are drawn in a stall as the server then has them', async (t) => {
  let proxy;
  const route = async (port) => (proxy = await startProxy(t, port)).port;
  const settings = { gravity: false, seed: '1' }; // J, T, L, Z, I, O, and the O clears two lines
  const { page, bob } = await startDuel(t, browser, { settings, route });
  const play = (actions) =>
    inPage(page, ({ app }, actions) => actions.forEach((key) => app.controls.act(key)), actions);
  const shown = () =>
    inPage(page, ({ app }) => {
      const { rows, piece, next, hold, hold_used, pieces, told } = app.model.ownBoard;
      const board = { rows, piece, next: next.slice(0, 3), hold, hold_used, pieces };
      return { board, isAhead: !!told };
    });
  const five =
    'left_wall drop floor drop left_wall right drop right right drop cw right_wall left left drop';
  await play(five.split(' '));
  await until(async () => !(await shown()).isAhead && bob.boards.ada.pieces === 5);
  proxy.stall(true);
  await play(['right_wall', 'drop', 'left', 'hold', 'cw', 'left_wall', 'floor']);
  const ahead = await shown();
  assert.ok(ahead.isAhead && ahead.board.hold_used);
  assert.deepEqual([ahead.board.pieces, bob.boards.ada.pieces], [6, 5]);
  proxy.stall(false);
  await until(async () => !(await shown()).isAhead && bob.boards.ada.lines === 2);
  assert.deepEqual((await shown()).board, ahead.board);
});

test('a paused round takes no keys, and draws none', async (t) => {
  const { page } = await startDuel(t, browser);
  const sent = () => page.sent.filter(({ type }) => type === 'input').length;
  const pieces = await inPage(page, ({ app }) => {
    app.model.room.paused = true;
    app.controls.act('drop');
    app.model.room.paused = false;
    app.controls.act('left');
    return app.model.ownBoard.pieces;
  });
  await until(() => page.sent.some(({ action }) => action === 'left'));
  assert.deepEqual([pieces, sent()], [0, 1]);
});

test('a coming lock is confirmed, and a key from before the lock is shown to be too late', async (t) => {
  const { page, bob } = await startDuel(t, browser, { settings: { gravity: true } });
  await page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      window.saidTooLate ||= text === 'TOO LATE';
      fillText.call(this, text, ...place);
    };
  });
  await inPage(page, ({ app }) => {
    app.controls.act('floor');
    window.tick = app.model.tick;
  });
  await until(() => page.sent.some(({ type }) => type === 'seen'));
  await until(() => bob.boards.ada.pieces > 0);
  assert.ok(!(await page.evaluate(() => window.saidTooLate)));
  await inPage(page, ({ app }) =>
    app.session.send({ type: 'input', seq: 2, action: 'cw', tick: window.tick }),
  );
  await until(() => page.evaluate(() => window.saidTooLate));
});

test('a malformed table of moves ends the visit, and says why', async (t) => {
  const { page } = await startDuel(t, browser, { prepare: exposeSocket });
  const steering = { moves: { depth: 0, poses: ['T04j07........'] } };
  const frame = JSON.stringify({ type: 'frame', tick: 1, boards: [], steering });
  await page.evaluate((data) => window.socket.onmessage({ data }), frame);
  await sees(page, 'does not speak Linefall’s protocol: in a table of moves, left leads to a pose');
});

test('each kind of malformed table is refused', () => {
  const shapes = {
    T0: [
      [-1, 0],
      [0, 0],
      [1, 0],
      [0, 1],
    ],
  };
  const take = (moves) => new Prediction(shapes).takeFrame({ boards: [], steering: { moves } }, 1);
  take({ depth: 2, poses: ['T04j0..0......'] });
  assert.throws(() => take(7), /not a list/);
  assert.throws(() => take({ depth: 0.5, poses: [] }), /depth/);
  for (const [pose, cause] of [
    [7, /not 14 characters/],
    ['X04j0.........', /unknown shape/],
    ['T00j0.........', /outside/],
    ['T04?0.........', /outside/],
    ['T0410.........', /below its ghost/],
    ['T04j0........?', /flip leads to/],
  ])
    assert.throws(() => take({ depth: 2, poses: [pose] }), cause);
  assert.throws(() => take({ depth: 2, poses: ['T04j0.........'], landings: '1' }), /range/);
  for (const [forecast, cause] of [
    [{ clears: 7 }, /out of range/],
    [{ clears: '', tables: 7 }, /not a list/],
    [{ clears: '', next: 7 }, /not text/],
    [{ clears: '', next: 'T0Z12' }, /out of range/],
  ])
    assert.throws(
      () => new Prediction(shapes).takeFrame({ boards: [], steering: { forecast } }, 1),
      cause,
    );
});
