// The card that covers the boards when a round has ended.

import { t, tn } from '../language.js';
import { waitingFor, warningOf } from '../model/status.js';
import {
  apm,
  clock,
  count,
  aPiece,
  ordinal,
  pps,
  praiseOf,
  signed,
  stopwatch,
  verdict,
  vsScore,
} from '../model/words.js';
import { byId, fill, make, setText, show, table } from './dom.js';
import { duelPlot } from './duel-plot.js';
import { narrate } from './notice.js';
/** @import {App, Part} from '../app.js' */
/** @import {Model} from '../model/model.js' */
/** @import {Placing, Result} from '../net/protocol.js' */

const SPECTATOR_MS = 7000; // how long the card stays for those who may have no hand on a key
const PROJECTED_PLACES = 7;
const PRAISED_PLACES = 6; // on each page of a party’s result
const PAGE_MS = 4000;

/** @param {Model} model @param {number} id */
const ratingOf = ({ ratings, room }, id) =>
  ratings?.round === room?.round ? ratings?.players.find((player) => player.id === id) : undefined;

/** @param {Model} model @param {number} id */
const teamOf = ({ boards, players }, id) => (boards.get(id) ?? players.get(id))?.team;

/** The score of a series between teams, or ''. @param {Model} model */
function teamScore({ room, players }) {
  const wins = /** @type {number[]} */ ([]);
  for (const { team, wins: own } of players.values())
    if (team) wins[team] = Math.max(wins[team] ?? 0, own);
  const scores = wins.flatMap(
    (it, team) => `${t('Team {0}', team)}: ${tn('{0} win', '{0} wins', it)}`,
  );
  return (room?.settings.first_to ?? 1) > 1 ? scores.join(' · ') : '';
}

/** What we did, in a sentence. @param {Model} model @param {Result} result */
function summary({ about, self, room }, result) {
  const own = !room?.playback && result.ranking.find(({ id }) => id === self);
  if (!own) return '';
  if (own.praise) return `${tn('{0} point', '{0} points', own.score)} · ${praiseOf(about, own)}`;
  const sent =
    own.attack > 0 ? ` ${tn('You sent {0} row.', 'You sent {0} rows.', own.attack)}` : '';
  return (
    tn(
      'You cleared {1} line in {0}.',
      'You cleared {1} lines in {0}.',
      clock(own.ticks ?? result.ticks),
      own.lines,
    ) + sent
  );
}

/** @param {Model} model @param {Result} result */
const hasPlaces = ({ mode }, { reason }) => reason !== 'aborted' && !mode.has_boss;

/** @param {Model} model @param {Result} result @param {number} first @param {number} places */
function ranking(model, result, first, places) {
  const span = (/** @type {Placing} */ placing) => placing.ticks ?? result.ticks;
  /** @type {Record<string, (placing: Placing) => string | Node>} */
  const columns = {};
  if (result.ranking.length > 1)
    columns[t('Place')] = (it) => (hasPlaces(model, result) ? ordinal(it.place) : '–');
  else columns[t('Mode')] = () => (model.room ? t(model.room.settings.mode) : '');
  columns[t('Name')] = (it) =>
    make(
      'span',
      {},
      it.name + (it.forfeit ? ` (${t('forfeit')})` : ''),
      it.praise && make('small', {}, praiseOf(model.about, it)),
    );
  if (result.ranking.some(({ id }) => teamOf(model, id)))
    columns[t('Team')] = ({ id }) => String(teamOf(model, id) || '');
  else if ((model.room?.settings.first_to ?? 1) > 1)
    columns[t('Wins')] = (it) => count(model.players.get(it.id)?.wins ?? 0);
  if (model.mode.party) {
    columns[t('Points')] = (it) => count(it.score);
  } else if (model.mode.battle) {
    if (result.ranking.length > 2) columns[t('KOs')] = (it) => count(it.knockouts ?? 0);
    columns[t('Rows sent')] = (it) => count(it.attack);
  } else {
    columns[t('Time')] = (it) => stopwatch(span(it));
    columns[t('Score')] = (it) => count(it.score);
  }
  if (!model.mode.party) columns[t('Lines')] = (it) => count(it.lines);
  if (result.ranking.some(({ id }) => ratingOf(model, id))) {
    columns[t('Rating')] = ({ id }) => {
      const rated = ratingOf(model, id);
      return rated ? signed(rated.change) : '';
    };
  }
  const players = result.ranking.filter(({ id }) => !model.boards.get(id)?.health_max);
  const rows = players.slice(first, first + places).map((placing) => ({
    cells: Object.values(columns).map((cell) => cell(placing)),
    marked: placing.id === model.self,
  }));
  return table(Object.keys(columns), rows);
}

/** Our figures in full, or a lone player's. @param {Model} model @param {Result} result */
function figures({ self, mode }, { ranking: placings, ticks }) {
  const placing = placings.length === 1 ? placings[0] : placings.find(({ id }) => id === self);
  if (!placing?.keys || mode.party) return [];
  const span = placing.ticks ?? ticks;
  const totals = {
    [t('Pieces a second')]: pps(placing.pieces, span),
    ...(mode.battle && {
      [t('Rows sent a minute')]: apm(placing.attack, span),
      [t('Attack a piece')]: aPiece(placing.attack, placing.pieces),
      [t('VS score')]: vsScore(placing.attack + (placing.dug ?? 0), span),
      [t('Rows received')]: count(placing.received ?? 0),
      [t('Rows dug')]: count(placing.dug ?? 0),
    }),
    [t('Keys a piece')]: aPiece(placing.keys, placing.pieces),
    [t('Finesse faults')]: count(placing.finesse_faults ?? 0),
    [t('Quads')]: count(placing.quads ?? 0),
    [t('T-spins')]: count(placing.t_spins ?? 0),
    [t('Longest combo')]: count(placing.longest_combo ?? 0),
  };
  const items = Object.entries(totals).map(([label, value]) =>
    make('div', {}, make('dt', {}, label), make('dd', {}, value)),
  );
  const splits = (placing.splits ?? []).map((ticks) => make('li', {}, stopwatch(ticks)));
  return [
    make('dl', {}, ...items),
    splits.length > 0 && make('p', { className: 'quiet' }, t('Splits')),
    splits.length > 0 && make('ol', {}, ...splits),
  ];
}

/** @param {Model} model @param {Result} result */
function footnote(model, result) {
  const placings = result.ranking;
  const own =
    placings.length > 2 && hasPlaces(model, result) && placings.find(({ id }) => id === model.self);
  const place = own && t('You came {0} of {1}', ordinal(own.place), placings.length);
  const rated = ratingOf(model, model.self);
  const rating =
    rated && t('Your rating is now {0} ({1})', count(rated.rating), signed(rated.change));
  return [place, rating, whatFollows(model)].filter(Boolean).join(' · ');
}

/** @param {Model} model */
function whatFollows(model) {
  if (model.isMatchOver) return t('Back to the tournament in a moment');
  return model.room?.state === 'waiting'
    ? waitingFor(model)
    : t('The next round is about to start');
}

/** @param {App} app @returns {Part} */
export function resultCard(app) {
  const { model, controls, sound } = app;
  /** @param {Result | undefined} result */
  const dismiss = (result) => {
    if (result !== model.result) return;
    app.dismissed = result;
    app.render();
  };
  controls.commands.dismiss = () => dismiss(model.result);
  let shownAt = 0;
  /** A projector turns through a party's result, as it says something of everyone. */
  const pagesOf = (/** @type {Result} */ { ranking: { length } }) =>
    app.isProjector && model.mode.party
      ? Math.ceil((length - Number(!!model.mode.has_boss)) / PRAISED_PLACES)
      : 1;
  const tick = () => {
    const { result, room } = model;
    byId('result-note').className = warningOf(model) ? 'warning' : 'quiet';
    if (!result) return;
    setText('result-note', footnote(model, result));
    const page = Math.floor((performance.now() - shownAt) / PAGE_MS) % pagesOf(result);
    const projected = model.mode.party ? PRAISED_PLACES : PROJECTED_PLACES;
    fill('ranking', [result, room?.players, model.ratings, page], () => [
      ranking(model, result, page * projected, app.isProjector ? projected : Infinity),
    ]);
  };

  return {
    tick,
    take(reply) {
      if (reply.type !== 'result') return;
      narrate(verdict(model, reply));
      if (reply.winners.includes(model.self)) sound.play('win');
      shownAt = performance.now();
      if (!model.me)
        setTimeout(() => dismiss(reply), Math.max(SPECTATOR_MS, pagesOf(reply) * PAGE_MS));
    },
    render() {
      const { result, room } = model;
      show('result', result && !app.side);
      if (!result || app.screen !== 'game') return;
      tick();
      setText('verdict', verdict(model, result));
      setText('result-summary', summary(model, result));
      setText('result-score', teamScore(model));
      byId('result').classList.toggle('won', result.winners.includes(model.self));
      byId('result').classList.toggle('duel', result.ranking.length === 2 && !model.mode.party);
      fill('figures', result, () => figures(model, result));
      fill('duel-plot', result, () => duelPlot(result.ranking));
      show('result-buttons', room?.state === 'waiting');
      show('again', model.me && !model.isMatchOver);
      show('result-lobby', !model.isMatchOver);
    },
  };
}
