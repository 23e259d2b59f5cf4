// A greedy player, which plays through whatever keys or buttons a test gives it.

import { until } from './wait.js';

/** @param {string[][]} field @param {number[][]} cells */
const fits = (field, cells) => cells.every(([x, y]) => field[y]?.[x] === '.');

/** Lower is better: a low, even stack without holes. @param {string[][]} field */
function roughness(field) {
  const columns = field[0].map((_, x) => field.map((row) => row[x] !== '.'));
  const heights = columns.map((column) => column.lastIndexOf(true) + 1);
  const sum = (/** @type {number[]} */ values) => values.reduce((a, b) => a + b);
  const holes = sum(heights) - columns.flat().filter(Boolean).length;
  const steps = sum(heights.slice(1).map((height, x) => Math.abs(height - heights[x])));
  return 2 * sum(heights) + 6 * holes + steps;
}

/** @param {any} board @param {Record<string, number[][]>} shapes @param {number} singleCost */
function choose(board, shapes, singleCost) {
  const options = [];
  for (let turns = 0; turns < 4; turns++) {
    const shape = board.piece.shape[0] + turns;
    for (let x = 0; x < 10; x++) {
      const field = board.rows.map((row) => [...row]);
      const cellsAt = (/** @type {number} */ y) =>
        shapes[shape].map(([dx, dy]) => [x + dx, y + dy]);
      let y = 20;
      if (!fits(field, cellsAt(y))) continue;
      while (fits(field, cellsAt(y - 1))) y--;
      for (const [column, row] of cellsAt(y)) field[row][column] = 'X';
      const kept = field.filter((row) => row.includes('.'));
      const single = field.length - kept.length === 1;
      options.push({ shape, turns, x, cost: roughness(kept) + (single ? singleCost : 0) });
    }
  }
  return options.reduce((best, option) => (option.cost < best.cost ? option : best));
}

/**
 * Places pieces until `done`.
 * @param {object} player
 * @param {any} player.board as a scripted client keeps it
 * @param {number} player.port
 * @param {(action: string) => unknown} player.act
 * @param {boolean} [player.attacks] avoids single lines, which send nothing
 * @param {() => unknown} done
 */
export async function playUntil({ board, port, act, attacks = false }, done) {
  const { shapes } = await (await fetch(`http://127.0.0.1:${port}/about.json`)).json();
  while (!done()) {
    const { shape, turns, x } = choose(board, shapes, attacks ? 32 : 0);
    const { pieces } = board;
    for (const action of [[], ['cw'], ['flip'], ['ccw']][turns]) await act(action);
    await until(() => board.piece.shape === shape);
    const distance = x - board.piece.x;
    for (let step = 0; step < Math.abs(distance); step++)
      await act(distance < 0 ? 'left' : 'right');
    await act('drop');
    await until(() => board.pieces > pieces);
  }
}
