// What the server exports must read back the same in tetris-fumen, the format's reference library.
// These need Node.js, but no browser.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { decoder, encoder, Field } from 'tetris-fumen';
import { Client, program, scratchFolder, startServer } from './support/server.js';
import { until } from './support/wait.js';

const ROWS = 23;
const PRACTICE = { mode: 'practice', gravity: false, seed: '7' };

/** A library field as the server writes rows, from the bottom up. @param {Field} field */
const rowsOf = (field) =>
  field
    .str({ reduced: false, garbage: false })
    .replaceAll('_', '.')
    .replaceAll('X', 'G')
    .split('\n')
    .reverse();

/** @param {import('./support/server.js').Scope} t @param {object} settings */
async function play(t, settings, bots = 0) {
  const { port } = await startServer(t);
  const ada = await Client.join(t, port, 'ada', { settings });
  if (bots) ada.send({ type: 'add_bot', level: 5, count: bots });
  ada.send({ type: 'ready', ready: true });
  const board = await until(() => ada.boards.ada);
  /** By the number of each piece: its kind, and the field before it locked. */
  const turns = [];
  const place = async (/** @type {string[]} */ ...moves) => {
    const { pieces, piece, rows } = board;
    turns.length = pieces;
    turns.push({ kind: piece.shape[0], rows: rows.slice(0, ROWS) });
    for (const action of [...moves, 'drop']) ada.send({ type: 'input', seq: 1, action });
    await until(() => board.pieces > pieces);
  };
  return { ada, board, turns, place };
}

/** Ends the round, and decodes `--fumen` of its replay. @param {Client} ada */
async function exportedPages(t, ada) {
  await ada.ask({ type: 'abort' }, 'result');
  const { name } = await until(
    async () => (await ada.ask({ type: 'list_replays' }, 'replays')).replays[0],
  );
  let text = '';
  for (let part; !part?.last; text += part.data)
    part = await ada.ask({ type: 'get_replay', name, offset: text.length }, 'replay_part');
  const file = join(scratchFolder(t), name);
  writeFileSync(file, text);
  return decoder.decode(String(execFileSync(program('linefall-server'), ['--fumen', file])));
}

/** Each page's piece, once locked by the library, must give the next field, but for risen rows. */
function assertPages(pages, turns, { rows, pieces }) {
  const expected = [...turns.slice(0, pieces), { kind: undefined, rows: rows.slice(0, ROWS) }];
  const read = pages.map(({ operation, field }) => ({
    kind: operation?.type,
    rows: rowsOf(field),
  }));
  assert.deepEqual(read, expected);
  const stack = (/** @type {string[]} */ all) => all.filter((row) => /[IOTJLSZ]/.test(row));
  for (const [at, { field, operation }] of pages.slice(0, -1).entries()) {
    assert(field.canLock(operation));
    field.fill(operation);
    field.clearLine();
    assert.deepEqual(stack(rowsOf(field)), stack(read[at + 1].rows));
  }
}

test('a copied board reads back in the reference library, with its hold and queue', async (t) => {
  const field = Field.create('IOTLJSZX__' + '_XZSJLTOI_');
  const start = encoder.encode([{ field, comment: '#Q=[Z](T)IOLJSS' }, { comment: 'später' }]);
  const { ada, board, place } = await play(t, { ...PRACTICE, board: start });
  assert.deepEqual(board.rows.slice(0, ROWS), rowsOf(field));
  await place('cw', 'right_wall');
  const { data } = await ada.ask({ type: 'get_fumen' }, 'fumen');
  const [page, ...others] = decoder.decode(data);
  assert.deepEqual(rowsOf(page.field), board.rows.slice(0, ROWS));
  assert.deepEqual([page.comment, page.flags.quiz, others], ['#Q=[Z](I)OLJSS', true, []]);
});

// In two games, as one board would top out.
for (const kinds of ['IOTJ', 'LSZ'])
  test(`every turn of ${kinds} reads back from a replay, without what was undone`, async (t) => {
    const queue = [...kinds].map((kind) => kind.repeat(4)).join('');
    const { ada, board, turns, place } = await play(t, { ...PRACTICE, queue });
    for (let at = 0; at < queue.length; at++) {
      await place('left');
      ada.send({ type: 'undo' });
      await until(() => board.pieces === at);
      const turn = [[], ['cw'], ['flip'], ['ccw']][at % 4];
      await place(...turn, ...[['left_wall'], [], ['right_wall']][at % 3]);
    }
    assertPages(await exportedPages(t, ada), turns, board);
  });

test('a duel’s replay reads back with the garbage that rose', async (t) => {
  const { ada, board, turns, place } = await play(t, { gravity: false, seed: '7' }, 1);
  await place('left_wall');
  await until(() => board.ripe > 0);
  await place('right_wall');
  await place();
  assert.match(board.rows[0], /G/);
  assertPages(await exportedPages(t, ada), turns, board);
});
