// A round: the boards, the bar above them and the touch controls.

import { Stage } from '../draw/stage.js';
import { listenToGestures, listenToPad } from '../input/touch.js';
import { reword, t, tn } from '../language.js';
import { inPlay } from '../model/boards.js';
import { arenaClock, arenaStanding } from '../model/tournament.js';
import { clock, hasMatchPoint, ordinal, roomSummary, scoreLine } from '../model/words.js';
import { COLUMNS, TICKS_PER_SECOND } from '../net/protocol.js';
import { byId, find, setText, show } from './dom.js';
import { invitationOf } from './invitation.js';
import { narrate } from './notice.js';
/** @import {App, Part} from '../app.js' */
/** @import {Model} from '../model/model.js' */
/** @import {Player, Reply, Room} from '../net/protocol.js' */

const TARGET_MODES = ['random', 'attackers', 'leader', 'weakest'];
const GO_TICKS = 30;

/** @param {Model} model @param {Room} room @param {number} ticks */
function isSuddenDeath({ mode }, { settings }, ticks) {
  const seconds = mode.battle && !mode.party && settings.gravity ? settings.sudden_death : 0;
  return seconds > 0 && ticks >= seconds * TICKS_PER_SECOND;
}

/** How many are left, in all or in each team. @param {Model} model */
function survivors({ boards, ownBoard }) {
  const left = [...boards.values()].filter(inPlay);
  const ours = left.filter(({ team }) => team === ownBoard?.team).length;
  if (ownBoard?.team) return t('your team {0}, others {1}', ours, left.length - ours);
  return t('{0} of {1} left', left.length, boards.size);
}

/** The score of a player's series against one other. @param {Model} model @param {Room} room */
function duelScore({ boards, players, result, name }, { settings: { first_to: firstTo } }) {
  const pair = [...boards.keys()].flatMap((id) => players.get(id) ?? []);
  if (pair.length !== 2 || firstTo === 1) return '';
  const point = !result?.series_over && pair.some(({ wins }) => hasMatchPoint(wins, firstTo));
  return scoreLine(pair, name) + (point ? ` · ${t('match point')}` : '');
}

/** @param {Player} player */
function waitingWords({ benched, ready }) {
  if (benched) return t('You play after this series');
  return ready ? t('you play next') : t('sitting out');
}

/** @param {Model} model @param {Room} room */
function standing(model, room) {
  if (room.playback) return '';
  const { boards, ownBoard, me, result } = model;
  const field = boards.size > 2 && !result && !model.mode.party && survivors(model);
  const place = ownBoard && !ownBoard.alive && boards.size > 2 && ownBoard.place;
  const own = ownBoard ? duelScore(model, room) : !result && me && waitingWords(me);
  return [
    reword(room.stage ?? ''),
    arenaStanding(model),
    field,
    place && t('you came {0}', ordinal(place)),
    own,
  ]
    .filter(Boolean)
    .join(' · ');
}

/** @param {Model} model @param {Room} room @param {number} now */
function bannerText(model, room, now) {
  if (room.playback) return '';
  if (room.paused) return t('Paused');
  if (room.state === 'countdown') return String(model.secondsToStart(now));
  return !model.result && !model.guide && model.ticksAt(now) < GO_TICKS ? t('GO') : '';
}

/** @param {App} app @param {Room} room */
function summary({ steered: model, isProjector }, room) {
  const url = invitationOf(model.about)?.url ?? location.origin;
  if (isProjector)
    return model.about.locked ? t('Join at {0} with the password', url) : t('Join at {0}', url);
  return `${(model.inMatch && model.tournament?.name) || room.name} · ${roomSummary(model.about, room)}`;
}

/** The tournament's name over its matches, and what is left of an arena. @param {Model} model */
function eventTitle(model) {
  if (!model.inMatch || !model.tournament) return '';
  const left = arenaClock(model);
  return left ? t('{0} ends in {1}', model.tournament.name, left) : model.tournament.name;
}

/** @param {Model} model */
function describeBoards({ ownBoard: own, boards }) {
  if (!own) return tn('{0} board', '{0} boards', boards.size);
  return t(
    'Your board. Height: {0}. Lines cleared: {1}. Garbage coming: {2}.',
    own.height,
    own.lines,
    own.pending,
  );
}

/** @param {App} app @returns {Part & {stage: Stage}} */
export function gameScreen(app) {
  const { model, controls, preferences, sound } = app;
  const canvas = find('boards', HTMLCanvasElement);
  const stage = new Stage(app, canvas, find('effects', HTMLCanvasElement));
  let frameRequest = 0;
  listenToPad(byId('pad'), controls);
  listenToGestures(canvas, stage, app);
  app.controls.onWithheld = () => stage.show({ steering: { discarded: 1 } });
  controls.commands.nextTargetMode = () => {
    const at = TARGET_MODES.indexOf(model.ownBoard?.target_mode ?? '');
    controls.target(TARGET_MODES[(at + 1) % TARGET_MODES.length]);
  };

  /** It stands over our own board, if we have one. @param {string} text */
  const showBanner = (text) => {
    const banner = byId('banner');
    const slot = app.steered.ownBoard && stage.slots.at(0);
    const middle = slot ? (slot.left + (COLUMNS * slot.cell) / 2) / canvas.width : 0.5;
    if (text) banner.style.left = `${100 * middle}%`;
    if (text === banner.textContent) return;
    banner.textContent = text;
    if (!text) return;
    narrate(text);
    sound.play(text === t('GO') ? 'go' : 'count');
  };

  const tick = () => {
    const model = app.steered;
    const { room, ownBoard, mode } = model;
    if (app.screen !== 'game' || !room) return;
    const ticks = model.ticksAt(performance.now());
    const suddenDeath = isSuddenDeath(model, room, ticks);
    const length = (room.settings.seconds ?? 0) * TICKS_PER_SECOND || mode.goal_ticks;
    setText('game-clock', clock(length ? Math.max(0, length - ticks) : ticks));
    byId('game-clock').classList.toggle('problem', suddenDeath);
    setText(
      'game-status',
      [standing(model, room), suddenDeath && t('sudden death')].filter(Boolean).join(' · '),
    );
    const aim = t(ownBoard?.target_mode || TARGET_MODES[0]);
    setText('target-mode', `► ${aim}`);
    byId('target-mode').ariaLabel = t('target: {0}', aim);
    const hasChoice =
      model.boards.size > 2 && ![...model.boards.values()].some((it) => it.health_max);
    show('target-mode', model.isPlaying && mode.battle && hasChoice);
    show('pad', preferences.touch && model.isPlaying);
    if (app.isProjector) setText('game-event', eventTitle(model));
    show('game-clock', !(app.isProjector && model.inMatch && arenaClock(model))); // one clock is enough
    canvas.ariaLabel = describeBoards(model);
  };

  const paint = () => {
    const model = app.steered;
    if (app.screen !== 'game' || !model.room) return;
    frameRequest = requestAnimationFrame(paint);
    const now = performance.now();
    stage.draw(now);
    showBanner(bannerText(model, model.room, now));
  };

  /** @param {Model} model @param {Reply} reply */
  const showFrame = (model, reply) => {
    if (reply.type !== 'frame' || model !== app.steered) return;
    if (document.hidden || app.screen !== 'game') return;
    stage.show(reply);
    sound.playFrame(model, reply, app.lineup.order.at(0)?.id ?? 0);
    if (reply.events?.some((event) => event.event === 'out' && event.id === model.self))
      narrate(t('You are out'));
  };

  return {
    stage,
    tick,
    enter() {
      cancelAnimationFrame(frameRequest);
      frameRequest = requestAnimationFrame(paint);
    },
    take(reply) {
      if (reply.type === 'room' && reply.name !== model.room?.name) stage.forgetWatched();
      if (reply.type === 'welcome') stage.forgetWatched();
      showFrame(model, reply);
    },
    takeSide: (reply) => app.side && showFrame(app.side, reply),
    render() {
      const model = app.steered;
      if (app.screen !== 'game' || !model.room) return;
      tick();
      setText('game-summary', summary(app, model.room));
      byId('pad').classList.toggle('no-hold', !model.hasHold);
    },
  };
}
