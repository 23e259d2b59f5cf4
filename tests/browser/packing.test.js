import assert from 'node:assert/strict';
import test from 'node:test';

import { unpackBoards } from '../../client/web/net/packing.js';

const frame = (board) => ({ type: 'frame', tick: 0, boards: [{ id: 1, ...board }] });

test('the page reads the manual’s packed board as the manual does', () => {
  assert.deepEqual(
    unpackBoards(frame({ rows: '28hNnAU0000000', piece: 'T04j1' })),
    frame({
      rows: [
        [2, 'GGGG.GGGGG'],
        [0, '..........'],
      ],
      piece: { shape: 'T0', x: 4, y: 19, ghost: 1 },
    }),
  );
  assert.throws(() => unpackBoards(frame({ rows: '28hNnA' })), /misspelt/);
});
