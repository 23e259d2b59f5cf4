// The people in a room, and the dialog for one of them: team, handicap and kick.

import { TEAM_INKS } from '../draw/tiles.js';
import { t } from '../language.js';
import { sentence, worth } from '../model/words.js';
import {
  closeDialogs,
  countdown,
  fill,
  isOpen,
  make,
  nameTag,
  openDialog,
  setText,
  show,
} from './dom.js';
import { confirm } from './form.js';
/** @import {App, Part} from '../app.js' */
/** @import {Model} from '../model/model.js' */
/** @import {Player, Room} from '../net/protocol.js' */

const HANDICAPS = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90];

/** The teams that there are to choose from. @param {Model} model */
function teamsOf({ room, mode }) {
  const count = mode.battle ? (room?.settings.teams ?? 0) : 0;
  return count > 1 ? Array.from({ length: count }, (_, at) => at + 1) : [];
}

/** @param {Player} player */
function stateOf({ connected, ready, benched }) {
  if (!connected) return t('offline');
  if (benched) return t('sits out');
  return ready ? t('ready') : t('not ready');
}

/** @param {Model} model @param {Player} player @param {Node} [extra] */
export function playerRow(model, player, extra) {
  const { id, name, team, bot, program, pace, wins, handicap, wait_ms: waitMs } = player;
  const facts = [
    id === model.self && t('you'),
    id === model.room?.owner && t('owner'),
    bot && t('bot'),
    program,
    pace && t('{0} pieces/s', (pace / 60).toFixed(1)),
    team && t('team {0}', team),
    handicap && t('handicap {0}%', handicap),
    player.help && t('help {0}', worth(player.help)),
    wins && `★${wins}`,
  ];
  const title = make('strong', {}, nameTag(name));
  if (team) title.style.color = TEAM_INKS[team];
  const details = make(
    'p',
    { className: 'quiet' },
    [...facts, stateOf(player)].filter(Boolean).join(' · '),
    ...(waitMs === undefined ? [] : [` · ${t('seat kept:')} `, countdown(model.roomAt + waitMs)]),
  );
  const className = player.connected && !player.benched && player.ready ? 'player ready' : 'player';
  return make('li', { className }, make('div', {}, title, details), extra);
}

/** @param {App} app @returns {Part} */
export function playerList(app) {
  const { model, session } = app;
  let chosen = 0;
  let rebuilds = 0;
  for (const by of ['random', 'rating'])
    app.controls.commands[`teams_${by}`] = () => session.send({ type: 'arrange_teams', by });

  /** @param {{id: number, name: string}} member @param {string} text */
  const manageButton = ({ id, name }, text) => {
    const onclick = () => {
      chosen = id;
      rebuilds++;
      openDialog('member');
      app.render();
    };
    return make(
      'button',
      { id: `manage-${id}`, className: 'plain', ariaLabel: t('Manage {0}', name), onclick },
      text,
    );
  };

  /**
   * @param {Player} player
   * @param {'team' | 'handicap'} field
   * @param {string} label
   * @param {number[]} values
   */
  const seatField = (player, field, label, values) => {
    const select = make(
      'select',
      { id: `member-${field}` },
      ...values.map((value) => new Option(String(value))),
    );
    select.value = String(player[field] ?? 0);
    select.onchange = () =>
      session.deliver({ type: 'seat', id: player.id, [field]: Number(select.value) });
    return values.length > 0 && make('label', {}, label, select);
  };

  /** @param {Room} room */
  const renderMember = (room) => {
    const player = model.players.get(chosen);
    const member = player ?? room.watchers?.find(({ id }) => id === chosen);
    if (!member || !model.isOwner) {
      closeDialogs();
      return;
    }
    const kick = () => session.send({ type: 'kick', id: member.id });
    const onclick = () =>
      confirm(t('Kick {0}?', member.name), sentence(model.about, 'kick_help'), t('Kick'), kick);
    setText('member-title', member.name);
    // Not rebuilt for each change: a late answer would undo the presses made since.
    fill('member-body', [rebuilds, !!player, teamsOf(model)], () => [
      player && seatField(player, 'team', t('Team'), teamsOf(model)),
      player && seatField(player, 'handicap', `${t('Handicap')} (%)`, HANDICAPS),
      player && make('small', { className: 'quiet' }, sentence(model.about, 'handicap_help')),
      chosen !== model.self && make('button', { className: 'danger', onclick }, t('Kick')),
    ]);
  };

  /** @param {number} team */
  const teamButton = (team) => {
    const onclick = () => session.deliver({ type: 'seat', team });
    const button = make(
      'button',
      { id: `team-${team}`, ariaPressed: String(model.me?.team === team), onclick },
      t('Team {0}', team),
    );
    button.style.color = TEAM_INKS[team];
    return button;
  };

  return {
    take(reply) {
      if (reply.type === 'error' && reply.request === 'seat') rebuilds++;
    },
    render() {
      const { room, isOwner, me } = model;
      if (app.screen !== 'lobby' || !room) return;
      const { players, spectators, watchers = [] } = room;
      setText('players-title', `${t('Players')} (${players.length})`);
      fill('players', [players, room.owner, model.self], () =>
        players.map((player) =>
          playerRow(model, player, isOwner ? manageButton(player, '•••') : undefined),
        ),
      );
      show('teams', me && teamsOf(model).length);
      show('team-deals', isOwner && teamsOf(model).length);
      fill('teams', [teamsOf(model), me?.team], () => teamsOf(model).map(teamButton));
      show('watchers', spectators);
      fill('watchers', [spectators, watchers, isOwner], () => [
        `${t('{0} watching', spectators)}:`,
        ...watchers.map((watcher) =>
          isOwner ? manageButton(watcher, watcher.name) : make('bdi', {}, watcher.name),
        ),
      ]);
      if (isOpen('member')) renderMember(room);
    },
  };
}
