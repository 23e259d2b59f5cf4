// A party's race for points, and its boss's health.

import { TEAM_INKS } from '../draw/tiles.js';
import { raceOf } from '../model/points-race.js';
import { count, ordinal, sentence } from '../model/words.js';
import { fill, make, nameTag, show, withVariables } from './dom.js';
/** @import {App, Part} from '../app.js' */
/** @import {Side} from '../model/points-race.js' */

const SIDES_SHOWN = 6;

/** @param {Side} side @param {number} most @param {string} className @param {string} [place] */
function drawSide({ name, team, points }, most, className, place) {
  const item = make(
    'li',
    { className },
    place && make('small', {}, place),
    nameTag(name),
    make('strong', {}, count(points)),
  );
  if (team) item.style.color = TEAM_INKS[team];
  return withVariables(item, { share: points / Math.max(most, 1) });
}

/** @param {App} app @returns {Part} */
export function pointsRace(app) {
  const render = () => {
    if (app.screen !== 'game') return;
    const model = app.steered;
    const { boss, sides } =
      model.mode.party && model.room?.state !== 'countdown' ? raceOf(model) : { sides: [] };
    // A player's own board needs the room: they see the boss, or else the leader and themselves.
    const second = sides.find((side, at) => at > 0 && side.isOurs) ?? sides[1];
    const own = boss ? [] : sides.filter((side, at) => at === 0 || side === second);
    const shown = model.ownBoard ? own : sides.slice(0, boss ? SIDES_SHOWN / 2 : SIDES_SHOWN);
    const placeOf = (/** @type {Side} */ { points }) =>
      !boss && !model.ownBoard ? ordinal(1 + sides.findIndex((it) => it.points === points)) : '';
    show('points-race', boss || shown.length);
    fill('points-race', [boss, shown], () => [
      boss && drawSide({ ...boss, name: sentence(model.about, 'boss_health') }, boss.most, 'boss'),
      ...shown.map((side) =>
        drawSide(side, sides[0].points, side.isOurs ? 'own' : '', placeOf(side)),
      ),
    ]);
  };
  return { render, tick: render };
}
