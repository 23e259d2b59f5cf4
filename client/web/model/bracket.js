// Packs the matches of an elimination's trees into rows, with no gaps for byes.

/** @import {Match} from '../net/protocol.js' */

/**
 * A match's `row` is midway between those of the matches that lead to it.
 * @typedef {{match: Match, column: number, row: number}} Spot
 * @typedef {{stages: string[], rows: number, spots: Map<number, Spot>}} Tree
 */

/** @param {Match[]} matches @param {Match['tree']} tree @returns {Match[][]} */
function roundsOf(matches, tree) {
  const within = matches.filter((match) => match.tree === tree).sort((a, b) => a.number - b.number);
  const columns = [...new Set(within.map(({ column = 0 }) => column))].sort((a, b) => a - b);
  return columns.map((column) => within.filter((match) => match.column === column));
}

/** @param {Match[][]} rounds @returns {Tree} */
function treeOf(rounds) {
  const matches = rounds.flat();
  /** @type {Tree} */
  const tree = { stages: rounds.map(([first]) => first.stage), rows: 0, spots: new Map() };
  let lastRow = 0;

  /** @param {Match} match @returns {number} its row */
  const place = (match) => {
    const rows = matches.filter(({ next }) => next === match.id).map(place);
    const isRematch = match.bracket === 'final' && tree.rows > 0;
    if (rows.length > 0) lastRow = (Math.min(...rows) + Math.max(...rows)) / 2;
    else if (!isRematch) lastRow = tree.rows++;
    const column = rounds.findIndex((round) => round.includes(match));
    tree.spots.set(match.id, { match, column, row: lastRow });
    return lastRow;
  };
  const ids = new Set(matches.map(({ id }) => id));
  matches.filter(({ next }) => next === undefined || !ids.has(next)).forEach(place);
  return tree;
}

/**
 * @param {Match[]} matches
 * @param {number} largestPastRound a round with more matches is left out once it is over
 */
export function treesOf(matches, largestPastRound) {
  return [...new Set(matches.map(({ tree }) => tree))]
    .map((tree) => roundsOf(matches, tree))
    .map((rounds) => {
      const lastLarge = rounds.findLastIndex((round) => round.length > largestPastRound);
      const first = rounds.findIndex(
        (round, at) => at > lastLarge || round.some((it) => !it.winner),
      );
      return treeOf(rounds.slice(first));
    });
}
