// Puts an elimination's matches in rows and columns, where the server says that they stand.

/** @import {Match} from '../net/protocol.js' */

/**
 * @typedef {{match: Match, column: number, row: number}} Spot
 * @typedef {{stages: string[], rows: number, spots: Map<number, Spot>}} Tree
 * @typedef {{slots: number, columns: number}} Limits beyond which a tree is tall, and long
 */

/** @param {Match[]} matches of one tree @returns {Match[][]} */
function columnsOf(matches) {
  const numbers = [...new Set(matches.map(({ column = 0 }) => column))].sort((a, b) => a - b);
  return numbers.map((column) => matches.filter((match) => match.column === column));
}

/** @param {Match[][]} columns @returns {Tree} */
function treeOf(columns) {
  const rows = Math.max(...columns.map(([{ slots = 1 }]) => slots));
  const spots = new Map();
  columns.forEach((matches, column) => {
    for (const match of matches) {
      const row = ((match.number - 0.5) * rows) / (match.slots ?? 1) - 0.5;
      spots.set(match.id, { match, column, row });
    }
  });
  return { stages: columns.map(([first]) => first.stage), rows, spots };
}

/**
 * Leaves out the tall columns that are over. A tall or a long tree also ends one column after the
 * last that anybody has reached.
 * @param {Match[][]} columns
 * @param {Limits} limits
 */
function trim(columns, limits) {
  const isTall = (/** @type {Match[]} */ [{ slots = 1 }]) => slots > limits.slots;
  const first = columns.findIndex(
    (it) => !isTall(it) || it.some(({ winner, award }) => !winner && !award),
  );
  const rest = columns.slice(first);
  const reached = rest.findLastIndex((it) => it.some(({ players }) => players.some(Boolean)));
  return isTall(rest[0]) || rest.length > limits.columns
    ? rest.slice(0, Math.max(reached, 0) + 2)
    : rest;
}

/** @param {Match[]} matches @param {Limits} [limits] */
export const treesOf = (matches, limits = { slots: Infinity, columns: Infinity }) =>
  [...new Set(matches.map(({ tree }) => tree))].map((tree) =>
    treeOf(trim(columnsOf(matches.filter((match) => match.tree === tree)), limits)),
  );
