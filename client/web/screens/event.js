// A tournament between matches, for a guest and for the projector.

import {
  isEntered,
  isLive,
  nextMatchOf,
  prospects,
  tournamentSummary,
} from '../model/tournament.js';
import { chart, matchCard, podium } from './chart.js';
import { byId, countdown, fill, make, setText, show } from './dom.js';
import { showInvitation } from './invitation.js';
import { waitingFor } from './lobby.js';
/** @import {App, Part} from '../app.js' */
/** @import {Match, Tournament} from '../net/protocol.js' */
/** @import {Viewer} from './chart.js' */

const UP_NEXT_SHOWN = 4;

/** @param {Tournament} tournament @param {Viewer} viewer */
function matchLists(tournament, viewer) {
  const live = tournament.matches.filter(isLive);
  const next = (tournament.up_next ?? []).slice(0, UP_NEXT_SHOWN);
  /** @param {string} title @param {Match[]} matches */
  const list = (title, matches) =>
    matches.length > 0 &&
    make('div', {}, make('h2', {}, title), ...matches.map((match) => matchCard(match, viewer)));
  return [
    list(viewer.open ? 'Playing now: press to watch' : 'Playing now', live),
    list('Up next', next),
  ];
}

/**
 * Scrolls the chart, and not the page, to put a match in its middle.
 * @param {Match | undefined} match
 */
function centreOn(match) {
  const card = document.getElementById(`match-${match?.id}`)?.getBoundingClientRect();
  if (!card) return;
  const frame = byId('chart').getBoundingClientRect();
  byId('chart').scrollBy(
    card.x - frame.x - (frame.width - card.width) / 2,
    card.y - frame.y - (frame.height - card.height) / 2,
  );
}

/** @param {App} app @returns {Part} */
export function eventScreen(app) {
  const { model, session, controls, isProjector } = app;
  /** The match that the chart was last scrolled to. @type {number | undefined} */
  let centred;

  const view = (/** @type {boolean} */ viewing) => {
    app.viewingEvent = viewing;
    app.browsing = false;
    app.render();
  };
  /** @param {Match | undefined} match */
  const open = (match) => {
    if (!match?.room) return;
    if (match.room === model.room?.name) view(false);
    else session.join(match.room, match.players.includes(model.name) ? 'player' : 'spectator');
  };
  Object.assign(controls.commands, {
    bracket: () => view(true),
    closeBracket: () => view(false),
    playMatch: () => model.tournament && open(nextMatchOf(model.tournament, model.name)),
  });

  /** @param {Tournament} tournament */
  const renderCall = (tournament) => {
    const own = nextMatchOf(tournament, model.name);
    const entered = isEntered(tournament, model.name);
    const isOut = tournament.state === 'finished' || (!own && !tournament.takes_entries);
    setText('event-status', prospects(model.about, tournament, model.name));
    show('event-play', own?.room);
    show('event-withdraw', entered && !isOut);
    show('event-back', model.room);
  };

  /** @param {Tournament} tournament */
  const renderChart = (tournament) => {
    const { tournamentAt, name } = model;
    const { state, matches } = tournament;
    const viewer = isProjector ? { name: '' } : { name, open };
    fill('chart', tournamentAt, () => [chart(tournament, viewer)]);
    fill('event-matches', tournamentAt, () => matchLists(tournament, viewer));
    show('event-matches', byId('event-matches').hasChildNodes());
    show('podium', state === 'finished');
    fill('podium', tournamentAt, () => (state === 'finished' ? podium(tournament) : []));
    const focus = nextMatchOf(tournament, name) ?? matches.find(isLive) ?? matches.at(-1);
    if (focus?.id !== centred) centreOn(focus);
    centred = focus?.id;
  };

  const tick = () => {
    const isWaiting = isProjector && model.inMatch && model.room?.state === 'waiting';
    if (app.screen === 'event')
      setText('event-wait', isWaiting && !model.result ? waitingFor(model) : '');
  };

  return {
    tick,
    enter() {
      centred = undefined;
    },
    render() {
      const { tournament, tournamentAt, about } = model;
      if (!tournament) app.viewingEvent = false;
      if (app.screen !== 'event' || !tournament) return;
      const { ends_in_ms: left, state } = tournament;
      tick();
      byId('event').dataset.state = state;
      setText('event-name', tournament.name);
      setText('event-summary', tournamentSummary(about, tournament));
      fill('event-clock', tournamentAt, () => [!!left && countdown(tournamentAt + left)]);
      renderCall(tournament);
      renderChart(tournament);
      show('event-invitation', isProjector);
      if (isProjector)
        showInvitation('event-invitation', about, tournament.takes_entries ? 'enter' : 'play');
    },
  };
}
