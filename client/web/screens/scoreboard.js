// Above the boards: the two sides of a duel for those who watch it, or each team and its survivors.

import { TEAM_INKS } from '../draw/tiles.js';
import { t } from '../language.js';
import { hasMatchPoint } from '../model/words.js';
import { byId, fill, make, nameTag, show, withVariables } from './dom.js';
/** @import {App, Part} from '../app.js' */
/** @import {Model} from '../model/model.js' */

/** @typedef {{name: string, team: number, wins: number, note: string}} Side */

/** In the order of their boards. @param {Model} model @returns {Side[]} */
function sidesOf({ boards, players, mode }) {
  const all = [...boards.values()].sort((a, b) => a.team - b.team || a.id - b.id);
  const winsOf = (/** @type {{id: number}} */ { id }) => players.get(id)?.wins ?? 0;
  if (!mode.battle || mode.party) return [];
  if (all.length === 2)
    return all.map((board) => ({
      name: board.name,
      team: board.team,
      wins: winsOf(board),
      note: '',
    }));
  return [...new Set(all.map(({ team }) => team))].filter(Boolean).map((team) => {
    const members = all.filter((board) => board.team === team);
    const left = members.filter((board) => board.alive).length;
    const wins = Math.max(...members.map(winsOf));
    return {
      name: t('Team {0}', team),
      team,
      wins,
      note: t('{0} of {1} left', left, members.length),
    };
  });
}

/** @param {Side} side @param {number} firstTo @param {boolean} isOver */
function drawSide({ name, team, wins, note }, firstTo, isOver) {
  const point = !isOver && hasMatchPoint(wins, firstTo);
  const title = withVariables(nameTag(name), { letters: name.length });
  title.style.color = TEAM_INKS[team];
  const notes = make('p', {}, note, point && make('mark', {}, t('match point')));
  return make(
    'li',
    {},
    make('div', {}, title, notes),
    firstTo > 1 && make('strong', {}, String(wins)),
  );
}

/** @param {App} app @returns {Part} */
export function scoreboard(app) {
  const { model } = app;
  const render = () => {
    if (app.screen !== 'game') return;
    // A player's own board needs the height, and the top bar tells them the same.
    const sides = app.steered.ownBoard ? [] : sidesOf(model);
    const firstTo = model.room?.settings.first_to ?? 1;
    const isOver = !!model.result?.series_over;
    show('scoreboard', sides.length);
    byId('scoreboard').classList.toggle('pair', sides.length === 2);
    fill('scoreboard', [sides, firstTo, isOver], () =>
      sides.map((side) => drawSide(side, firstTo, isOver)),
    );
  };
  return { render, tick: render };
}
