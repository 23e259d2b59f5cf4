// A party's sides, in the order of their points.

import { t } from '../language.js';
/** @import {Model} from './model.js' */

/**
 * A team, or a player who has none. The boss's `points` are its health.
 * @typedef {{name: string, team: number, points: number, isOurs?: boolean}} Side
 */

/** @param {Model} model @returns {{boss?: Side & {most: number}, sides: Side[]}} */
export function raceOf({ boards, ownBoard }) {
  const all = [...boards.values()];
  const boss = all.find((board) => board.health_max);
  const players = all.filter((board) => board.alive && board !== boss);
  const sides = new Map(
    players.map(({ id, name, team, score, team_score: teamScore }) => [
      team ? -team : id,
      team
        ? { name: t('Team {0}', team), team, points: teamScore, isOurs: team === ownBoard?.team }
        : { name, team, points: score, isOurs: id === ownBoard?.id },
    ]),
  );
  return {
    boss: boss && { name: boss.name, team: 0, points: boss.health, most: boss.health_max },
    sides: [...sides.values()].sort((a, b) => b.points - a.points),
  };
}
