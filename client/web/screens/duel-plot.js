// Both sides' stack height and attack through a duel.

import { countOf } from '../model/words.js';
import { VISIBLE_ROWS } from '../net/protocol.js';
import { make, shape } from './dom.js';
/** @import {Placing} from '../net/protocol.js' */

/** @param {string} title @param {number[][]} sides @param {number} top */
function chart(title, sides, top) {
  const width = Math.max(...sides.map(({ length }) => length - 1));
  const box = { viewBox: `0 0 ${width} ${top}`, preserveAspectRatio: 'none', role: 'img' };
  const svg = shape('svg', box);
  svg.ariaLabel = `${title} through the round`;
  for (const values of sides) {
    const points = values.map((value, at) => `${at},${Math.max(top - value, 0)}`).join(' ');
    svg.append(shape('polyline', { points }));
  }
  return make('figure', {}, svg, make('figcaption', {}, `${title}, up to ${countOf(top, 'row')}`));
}

/** Nothing, unless it was a duel. @param {Placing[]} ranking */
export function duelPlot(ranking) {
  const heights = ranking.map((side) => side.heights ?? []);
  if (heights.some(({ length }) => length < 2)) return [];
  const totals = ranking.map(({ attacks = [] }) => {
    let total = 0;
    return attacks.map((rows) => (total += rows));
  });
  return [
    chart('Stack height', heights, VISIBLE_ROWS),
    chart('Attack so far', totals, Math.max(1, ...totals.flat())),
    make('p', {}, ...ranking.map(({ name }) => make('span', {}, name))),
  ];
}
