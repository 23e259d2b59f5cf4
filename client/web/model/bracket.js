// Where the matches of an elimination stand in its trees.

import { isUndecided } from './tournament.js';
/** @import {Match} from '../net/protocol.js' */

/** The brackets that share a tree, from left to right. */
const TREES = [['winners', 'final'], ['losers'], ['bronze']];

/**
 * A match's `row` is midway between those of the matches that lead to it.
 * @typedef {{match: Match, column: number, row: number}} Spot
 * @typedef {{stages: string[], rows: number, spots: Map<number, Spot>}} Tree
 */

/** @param {Match[]} matches @param {string[]} brackets @returns {Match[][]} */
function roundsOf(matches, brackets) {
  return brackets.flatMap((bracket) => {
    const within = matches.filter((match) => match.bracket === bracket);
    const rounds = [...new Set(within.map((match) => match.round))].sort((a, b) => a - b);
    return rounds.map((round) =>
      within.filter((match) => match.round === round).sort((a, b) => a.number - b.number),
    );
  });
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
  return TREES.map((brackets) => roundsOf(matches, brackets))
    .filter((rounds) => rounds.length > 0)
    .map((rounds) => {
      const lastLarge = rounds.findLastIndex((round) => round.length > largestPastRound);
      const first = rounds.findIndex((round, at) => at > lastLarge || round.some(isUndecided));
      return treeOf(rounds.slice(first));
    });
}
