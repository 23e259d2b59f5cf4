// How a race against the clock stands.

import { SPLITS } from '../net/protocol.js';
/** @import {Board} from './boards.js' */
/** @import {Model} from './model.js' */

/** The lines, or the rows of garbage, that a board has yet to clear. @param {Model} model @param {Board} board */
export function leftToClear({ mode, room }, board) {
  const goal = room?.settings.goal ?? mode.goal_lines;
  // In the countdown a board is blank.
  if (mode.digs && board.pieces > 0) return board.garbage_left ?? 0;
  return Math.max(0, goal - board.lines);
}

/** Our best run in the room's game, if the server has told of one. @param {Model} model */
export function bestRun({ pace, room, mode }) {
  if (!pace || !room) return undefined;
  const { best } = pace;
  const { settings } = room;
  const sameGoal = (best.goal ?? mode.goal_lines) === (settings.goal ?? mode.goal_lines);
  return sameGoal && best.rules === settings.rules && best.mode === settings.mode
    ? pace
    : undefined;
}

/**
 * By how many ticks we were behind that run at our latest split; less than 0 if ahead. A best from
 * before splits were kept is taken to have been run at an even pace.
 * @param {Model} model
 */
export function ticksBehind(model) {
  const run = bestRun(model);
  const { splits = [] } = model.figures;
  const reached = splits.length;
  if (!run || reached === 0) return undefined;
  const then = run.splits?.[reached - 1] ?? Math.floor((run.best.ticks * reached) / SPLITS);
  return splits[reached - 1] - then;
}
