// The people in a room, and the dialog for one of them: team, handicap and kick.

import { TEAM_INKS } from '../draw/tiles.js';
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
  if (!connected) return 'offline';
  if (benched) return 'plays after this series';
  return ready ? 'ready' : 'not ready';
}

/** @param {Model} model @param {Player} player @param {Node} [extra] */
export function playerRow(model, player, extra) {
  const { id, name, team, bot, program, pace, wins, handicap, wait_ms: waitMs } = player;
  const facts = [
    id === model.self && 'you',
    id === model.room?.owner && 'owner',
    bot && 'bot',
    program,
    pace && `${(pace / 60).toFixed(1)} pieces/s`,
    team && `team ${team}`,
    handicap && `${handicap}% help`,
    player.help && `help ${worth(player.help)}`,
    wins && `★${wins}`,
  ];
  const title = make('strong', {}, nameTag(name));
  if (team) title.style.color = TEAM_INKS[team];
  const details = make(
    'p',
    { className: 'quiet' },
    [...facts, stateOf(player)].filter(Boolean).join(' · '),
    ...(waitMs === undefined ? [] : [' · seat held for ', countdown(model.roomAt + waitMs)]),
  );
  const className = stateOf(player) === 'ready' ? 'player ready' : 'player';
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
      { id: `manage-${id}`, className: 'plain', ariaLabel: `Manage ${name}`, onclick },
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
      confirm(`Kick ${member.name}?`, sentence(model.about, 'kick_help'), 'Kick', kick);
    setText('member-title', member.name);
    // Not rebuilt for each change: a late answer would undo the presses made since.
    fill('member-body', [rebuilds, !!player, teamsOf(model)], () => [
      player && seatField(player, 'team', 'Team', teamsOf(model)),
      player && seatField(player, 'handicap', 'Handicap: % help', HANDICAPS),
      player && make('small', { className: 'quiet' }, sentence(model.about, 'handicap_help')),
      chosen !== model.self &&
        make('button', { className: 'danger', onclick }, 'Kick from the room'),
    ]);
  };

  /** @param {number} team */
  const teamButton = (team) => {
    const onclick = () => session.deliver({ type: 'seat', team });
    const button = make(
      'button',
      { id: `team-${team}`, ariaPressed: String(model.me?.team === team), onclick },
      `Team ${team}`,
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
      setText('players-title', `Players (${players.length})`);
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
        `${spectators} watching:`,
        ...watchers.map((watcher) =>
          isOwner ? manageButton(watcher, watcher.name) : make('bdi', {}, watcher.name),
        ),
      ]);
      if (isOpen('member')) renderMember(room);
    },
  };
}
