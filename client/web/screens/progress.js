// Our runs on this server: for each game, a plot of its results and a table of the latest.

import { language, t, tn } from '../language.js';
import { count, modeName, pps, stopwatch } from '../model/words.js';
import { fill, make, openDialog, shape, table } from './dom.js';
/** @import {App, Part} from '../app.js' */
/** @import {GameHistory, Run} from '../net/protocol.js' */

// In the units of the plot's view box.
const WIDTH = 500;
const HEIGHT = 150;
const LEFT = 115;
const MARGIN = 12;
const RUN_HEADINGS = [
  t('Run'),
  t('Result'),
  'PPS',
  t('Keys/P'),
  t('Faults'),
  t('Quads'),
  t('T-spins'),
  t('Combo'),
];

/** @param {GameHistory} game @param {number} result */
function resultText({ measure }, result) {
  if (measure === 'apm_x10') return `${(result / 10).toFixed(1)} APM`;
  return measure === 'ticks' ? stopwatch(result) : count(result);
}

/** With nothing to spread out, it is the middle. @param {number} part @param {number} whole */
const share = (part, whole) => (whole > 0 ? part / whole : 0.5);

/** @param {GameHistory} game */
function plot(game) {
  const { points, best, average } = game;
  const results = [best, average, ...points.map(({ result }) => result)];
  const [low, high] = [Math.min(...results), Math.max(...results)];
  const xOf = (/** @type {number} */ at) =>
    LEFT + share(at, points.length - 1) * (WIDTH - LEFT - MARGIN);
  const yOf = (/** @type {number} */ result) =>
    MARGIN + share(high - result, high - low) * (HEIGHT - 2 * MARGIN);
  const level = (/** @type {number} */ result, /** @type {string} */ kind) =>
    shape('path', { class: kind, d: `M${LEFT} ${yOf(result)}H${WIDTH - MARGIN}` });
  const svg = shape('svg', { class: 'plot', viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: 'img' });
  svg.ariaLabel = tn('Results over {0} run', 'Results over {0} runs', game.runs);
  svg.append(
    ...[...new Set([low, high])].map((result) =>
      shape('text', { x: LEFT - MARGIN, y: yOf(result) }, resultText(game, result)),
    ),
    level(average, 'average'),
    level(best, 'best'),
    shape('polyline', { points: points.map((it, at) => `${xOf(at)},${yOf(it.result)}`).join(' ') }),
    ...points.map((it, at) =>
      shape('circle', {
        class: it.result === it.best ? 'best' : '',
        cx: xOf(at),
        cy: yOf(it.result),
        r: 3,
      }),
    ),
  );
  return svg;
}

/** A best from before histories has no figures. @param {GameHistory} game @param {Run} run */
function runRow(game, run) {
  const figures = [
    pps(run.pieces, run.ticks),
    (run.keys / run.pieces).toFixed(2),
    ...[run.finesse_faults, run.quads, run.t_spins, run.longest_combo].map(count),
  ];
  const result = resultText(game, run.result) + (run.best ? ' ★' : '');
  const cells = [count(run.run), result, ...figures.map((figure) => (run.pieces ? figure : ''))];
  return { cells, marked: run.best };
}

/** @param {GameHistory} game @param {number} at */
function section(game, at) {
  const title = `${modeName(game)} · ${t(game.rules)}`;
  const since = game.since && new Date(game.since).toLocaleDateString(language);
  const runs = since
    ? tn('{1} run since {0}', '{1} runs since {0}', since, game.runs)
    : tn('{0} run', '{0} runs', game.runs);
  const average = t('Average of last {0}: {1}', game.recent.length, resultText(game, game.average));
  return make(
    'details',
    { open: at === 0 },
    make('summary', {}, game.unranked ? t('{0} unranked', title) : title),
    make(
      'p',
      {},
      make('span', { className: 'best' }, t('Best: {0}', resultText(game, game.best))),
      game.runs > 1 && make('span', { className: 'average' }, average),
      make('span', {}, runs),
    ),
    plot(game),
    table(
      RUN_HEADINGS,
      game.recent.map((run) => runRow(game, run)),
    ),
  );
}

/** @param {App} app @returns {Part} */
export function progressDialog({ session, controls }) {
  controls.commands.progress = () => {
    session.send({ type: 'get_history' });
    fill('progress-body', undefined, () => []);
    openDialog('progress');
  };
  return {
    take(reply) {
      if (reply.type !== 'history') return;
      const empty = t('{0} has finished no run here yet.', reply.name);
      fill('progress-body', reply, () =>
        reply.games.length > 0
          ? reply.games.map(section)
          : [make('p', { className: 'quiet' }, empty)],
      );
    },
  };
}
