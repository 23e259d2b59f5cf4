// Both sides' stack height and attack through a duel.

import { t, tn } from '../language.js';
import { VISIBLE_ROWS } from '../net/protocol.js';
import { make, shape } from './dom.js';
/** @import {Placing} from '../net/protocol.js' */

/** @param {string} title @param {number[][]} sides @param {number} top */
function chart(title, sides, top) {
  const width = Math.max(...sides.map(({ length }) => length - 1));
  const box = { viewBox: `0 0 ${width} ${top}`, preserveAspectRatio: 'none', role: 'img' };
  const svg = shape('svg', box);
  svg.ariaLabel = t('{0} through the round', title);
  for (const values of sides) {
    const points = values.map((value, at) => `${at},${Math.max(top - value, 0)}`).join(' ');
    svg.append(shape('polyline', { points }));
  }
  return make(
    'figure',
    {},
    svg,
    make('figcaption', {}, tn('{0}, up to {1} row', '{0}, up to {1} rows', title, top)),
  );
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
    chart(t('Stack height'), heights, VISIBLE_ROWS),
    chart(t('Attack so far'), totals, Math.max(1, ...totals.flat())),
    make('p', {}, ...ranking.map(({ name }) => make('span', {}, name))),
  ];
}
