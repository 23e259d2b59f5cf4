// Learning from a round: its replay on the side board, stepped by piece, finesse fault and mistake.

import { ACTIONS, controlOf } from '../input/bindings.js';
import { listOf, t, tn } from '../language.js';
import { TICKS_PER_SECOND } from '../net/protocol.js';
import { byId, fill, find, make, setText, show, withVariables } from './dom.js';
/** @import {App, Part} from '../app.js' */
/** @import {Playback} from '../net/protocol.js' */

/** @type {Record<string, string | undefined>} */
const OPENERS = { KeyV: 'review', KeyA: 'analyse' };
const SEEK_TICKS = 5 * TICKS_PER_SECOND;

/**
 * The command of each key in a review. They are the terminal's keys.
 * @type {Record<string, string | undefined>}
 */
const COMMANDS = {
  KeyB: 'previous_piece',
  KeyN: 'next_piece',
  KeyV: 'previous_fault',
  KeyM: 'next_fault',
  KeyA: 'next_mistake',
  KeyT: 'try_again',
  Space: 'pause_review',
  KeyP: 'play_on',
  ArrowLeft: 'seek_back',
  ArrowRight: 'seek_forward',
};

/** @param {Playback} playback */
const isFault = ({ presses = 0, fewest }) => fewest !== undefined && presses > fewest;

/** @param {Playback} playback */
function note(playback) {
  const { piece, pieces = 0, faulty = 0, presses = 0, fewest, keys = [] } = playback;
  if (!piece) return t('Pieces with a finesse fault: {0} of {1}', faulty, pieces);
  const where = isFault(playback)
    ? t('Fault at {0} of {1}', piece, pieces)
    : t('Piece {0} of {1}', piece, pieces);
  if (fewest === undefined) return where;
  const how = listOf(keys.map((action) => ACTIONS[action]?.label.toLowerCase() ?? action));
  const counts = tn('{1} press, fewest {0}', '{1} presses, fewest {0}', fewest, presses);
  return `${where}: ${counts}${how && ` (${how})`}`;
}

/** @param {App} app @returns {Part} */
export function review(app) {
  const { model, session, controls, preferences, lineup } = app;
  const slider = find('review-seek', HTMLInputElement);
  /** The replay of the last round that we played. It outlasts a match's room. */
  let lastPlayed = '';
  const playback = () => app.side?.room?.playback;
  const steer = (/** @type {object} */ fields) =>
    session.send({ type: 'playback', side: true, ...fields });
  const seekBy = (/** @type {number} */ ticks) =>
    steer({ seek: Math.max(0, (app.side?.tick ?? 0) + ticks) });

  Object.assign(controls.commands, {
    review: () => session.send({ type: 'review', name: model.result?.replay }),
    analyse: () => session.send({ type: 'review', name: model.result?.replay, analyse: true }),
    next_mistake: () => steer({ mistakes: 1 }),
    try_again: () => session.send({ type: 'puzzle' }),
    review_last: () => session.send({ type: 'review', name: lastPlayed }),
    previous_piece: () => steer({ pieces: -1 }),
    next_piece: () => steer({ pieces: 1 }),
    previous_fault: () => steer({ faults: -1 }),
    next_fault: () => steer({ faults: 1 }),
    pause_review: () => steer({ paused: !app.side?.room?.paused }),
    play_on: () => session.send({ type: 'play_on' }),
    seek_back: () => seekBy(-SEEK_TICKS),
    seek_forward: () => seekBy(SEEK_TICKS),
  });

  // The server's rate limit would fall behind a drag, so only the latest place is sent.
  let dragged = false;
  slider.addEventListener('input', () => (dragged = true));
  slider.addEventListener('pointerup', () => byId('game').focus());

  /** Until the card has appeared, the key may still be meant for the last piece. */
  const opens = (/** @type {string} */ code) => {
    const control = controlOf(preferences, code);
    const isFree = !control || control in ACTIONS;
    const button = byId('result-review');
    const isShown = !!button.offsetParent && getComputedStyle(button).visibility === 'visible';
    return isFree && isShown;
  };

  /** It comes before the usual keys. @param {KeyboardEvent} event */
  const takeKey = (event) => {
    const { code, target, ctrlKey, altKey, metaKey } = event;
    if (ctrlKey || altKey || metaKey || !(target instanceof Element)) return;
    if (target.matches('input, dialog *') || (target.matches('button') && code === 'Space')) return;
    const command = playback() ? COMMANDS[code] : opens(code) && OPENERS[code];
    if (!command) return;
    event.preventDefault();
    event.stopPropagation();
    const repeats = !['review', 'analyse', 'pause_review', 'play_on', 'try_again'].includes(
      command,
    );
    if (repeats || !event.repeat) controls.commands[command]?.();
  };
  addEventListener('keydown', takeKey, { capture: true });

  const nameKeys = () => {
    for (const [code, command] of [...Object.entries(COMMANDS), ...Object.entries(OPENERS)]) {
      const button = document.querySelector(`#game [data-command="${command}"]`);
      button?.setAttribute('data-key', preferences.touch ? '' : code.replace('Key', ''));
    }
  };

  return {
    take(reply) {
      if (reply.type === 'result' && reply.ranking.some(({ id }) => id === model.self))
        lastPlayed = reply.replay ?? '';
    },
    tick() {
      if (!app.side || !playback()) return;
      if (dragged) steer({ seek: slider.valueAsNumber, paused: true });
      else if (!slider.matches(':active')) slider.valueAsNumber = app.side.tick;
      dragged = false;
      if (app.side.boards.has(lineup.picked)) steer({ id: lineup.picked });
      lineup.picked = 0;
    },
    render() {
      const now = playback();
      nameKeys();
      for (const id of ['result-review', 'result-analyse']) show(id, model.result?.replay);
      for (const id of ['event-review', 'menu-review'])
        show(id, lastPlayed && !model.isPlaying && !now);
      show('review', now);
      if (!now) return;
      const { marks = [], ticks, faulty } = now;
      const guide = app.side?.guide;
      setText('review-mistake', guide ? t('Next mistake') : t('Analyse'));
      show('review-mistake', !guide || guide.mistakes);
      show('review-puzzle', guide?.mistakes);
      slider.max = String(ticks);
      setText('review-note', note(now));
      byId('review-note').classList.toggle('problem', isFault(now));
      setText('review-pause', app.side?.room?.paused ? t('Resume') : t('Pause'));
      find('review-fault', HTMLButtonElement).disabled = !faulty;
      fill('review-marks', [marks, ticks], () =>
        marks.map((tick) => withVariables(make('i'), { at: tick / Math.max(ticks, 1) })),
      );
    },
  };
}
