// A tournament between matches, for a guest and for the projector.

import { t } from '../language.js';
import { liveStatus, waitingFor } from '../model/status.js';
import {
  arenaClock,
  isEntered,
  isLive,
  nextMatchOf,
  prospects,
  tournamentSummary,
} from '../model/tournament.js';
import { sentence } from '../model/words.js';
import { chart, matchCard, podium } from './chart.js';
import { byId, fill, make, setText, show } from './dom.js';
import { showInvitation } from './invitation.js';
/** @import {App, Part} from '../app.js' */
/** @import {LiveRoom, Match, Tournament} from '../net/protocol.js' */
/** @import {Viewer} from './chart.js' */

const UP_NEXT_SHOWN = 4;

/**
 * Only a projector knows which of the open matches are being played.
 * @param {Tournament} tournament
 * @param {LiveRoom[]} rooms of the overview
 * @param {Viewer} viewer
 */
function matchLists(tournament, rooms, viewer) {
  const live = tournament.matches.filter(isLive);
  const roomOf = (/** @type {Match} */ { id }) => rooms.find(({ room }) => room.match === id);
  const entry = (/** @type {Match} */ match) => {
    const room = roomOf(match);
    const status = room?.status && make('small', {}, liveStatus(viewer.about, room));
    return make('div', {}, matchCard(match, viewer), status);
  };
  /** @param {string} title @param {Match[]} matches */
  const list = (title, matches) =>
    matches.length > 0 && make('div', {}, make('h2', {}, title), ...matches.map(entry));
  const upNext = list(t('Up next'), (tournament.up_next ?? []).slice(0, UP_NEXT_SHOWN));
  if (viewer.open) return [list(t('Open matches: press to watch'), live), upNext];
  const waiting = live.filter((match) => roomOf(match)?.room.state === 'waiting');
  const playing = live.filter((match) => roomOf(match) && !waiting.includes(match));
  // The chart shows who is playing, so those who must get ready come first.
  return [list(t('Waiting to start'), waiting), upNext, list(t('Playing now'), playing)];
}

/**
 * Scrolls the chart, and not the page, to put a match in its middle.
 * @param {Match | undefined} match
 */
function centreOn(match) {
  const element = document.getElementById(`match-${match?.id}`);
  const scroller = element?.closest('.scroll');
  if (!element || !scroller) return;
  const [card, frame] = [element, scroller].map((it) => it.getBoundingClientRect());
  scroller.scrollBy(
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
    const isOut = tournament.entrants.some(({ name, place }) => name === model.name && place);
    setText('event-status', prospects(model.about, tournament, model.name));
    show('event-play', own?.room);
    show('event-withdraw', entered && !isOut);
    show('event-back', model.room);
  };

  /** @param {Tournament} tournament */
  const renderChart = (tournament) => {
    const { about, tournamentAt, name, overview } = model;
    const rooms = overview?.rooms ?? [];
    const { state, matches } = tournament;
    const viewer = isProjector ? { about, name: '' } : { about, name, open };
    fill('chart', tournamentAt, () => [chart(tournament, viewer)]);
    const states = rooms.map((live) => [live.room.match, live.room.state, liveStatus(about, live)]);
    fill('event-matches', [tournamentAt, states], () => matchLists(tournament, rooms, viewer));
    show('event-matches', byId('event-matches').hasChildNodes());
    const hasPodium = state === 'finished' && overview?.scene !== 'bracket';
    show('podium', hasPodium);
    show('chart', !(hasPodium && isProjector));
    fill('podium', tournamentAt, () => (state === 'finished' ? podium(tournament) : []));
    const focus = nextMatchOf(tournament, name) ?? matches.find(isLive) ?? matches.at(-1);
    if (focus?.id !== centred) centreOn(focus);
    centred = focus?.id;
  };

  /** @param {Tournament} tournament */
  const projectedWait = ({ held, state }) => {
    if (held && state === 'running') return sentence(model.about, 'all_held');
    return model.inMatch && !model.result ? waitingFor(model) : '';
  };

  // An overview causes no render.
  const tick = () => {
    const { tournament } = model;
    if (app.screen !== 'event' || !tournament) return;
    setText('event-wait', isProjector ? projectedWait(tournament) : '');
    setText('event-clock', arenaClock(model));
    renderChart(tournament);
  };

  return {
    tick,
    enter() {
      centred = undefined;
    },
    render() {
      const { tournament, about } = model;
      if (!tournament) app.viewingEvent = false;
      if (app.screen !== 'event' || !tournament) return;
      byId('event').dataset.state = tournament.state;
      setText('event-name', tournament.name);
      setText('event-summary', tournamentSummary(about, tournament));
      renderCall(tournament);
      show('event-invitation', isProjector && tournament.state !== 'finished');
      tick();
      if (isProjector)
        showInvitation('event-invitation', app, tournament.takes_entries ? 'enter' : 'play');
    },
  };
}
