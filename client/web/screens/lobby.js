// A room between series: getting ready, and the owner's start and bots.

import { firstKeysOf } from '../input/bindings.js';
import { reword, t } from '../language.js';
import { partyAim, waitingFor, warningOf, whyUnrated } from '../model/status.js';
import { arenaStanding } from '../model/tournament.js';
import { roomSummary, scoreLine } from '../model/words.js';
import { byId, fill, find, keyHint, onSubmit, setText, show } from './dom.js';
import { showInvitation } from './invitation.js';
/** @import {App, Part} from '../app.js' */
/** @import {Player} from '../net/protocol.js' */
/** @import {Model} from '../model/model.js' */

const PACES = [30, 60, 90, 120, 180, 240, 360]; // of bots, in pieces a minute

const HINTS = {
  [t('sideways')]: ['left', 'right'],
  [t('down')]: ['down'],
  [t('turn')]: ['cw', 'ccw'],
  [t('drop')]: ['drop'],
  [t('hold')]: ['hold'],
};

/** Both players of the room's match, whether or not they are in it. @param {Model} model */
function matchScores({ match, room }) {
  if (!match) return room?.players ?? [];
  return match.players.map((name, at) => ({ name: name ?? '', wins: match.wins[at] }));
}

/** @param {App} app */
function keyHints({ preferences }) {
  return Object.entries(HINTS).map(([words, controls]) =>
    keyHint(firstKeysOf(preferences, controls), words),
  );
}

/** Each option's value is the members of its `add_bot` request. @param {Model} model */
function botOptions({ about, outsideBots }) {
  const levels = Array.from({ length: about.bot_levels }, (_, at) => at + 1);
  return [
    ...levels.map((level) => new Option(t('Level {0}', level), JSON.stringify({ level }))),
    ...outsideBots.map((name) => new Option(name, JSON.stringify({ name }))),
  ];
}

/** @param {App} app @returns {Part} */
export function lobbyScreen(app) {
  const { model, session, controls, preferences } = app;
  // An owner who starts the round means to play in it. If the rest are ready, that starts it.
  controls.commands.start = () => {
    const isIdle = (/** @type {Player} */ { id, connected, ready }) =>
      id !== model.self && connected && !ready;
    if (!model.me?.ready) session.send({ type: 'ready', ready: true });
    if (model.me?.ready || model.room?.players.some(isIdle)) session.send({ type: 'start' });
  };
  controls.commands.removeBots = () => session.send({ type: 'remove_bots' });
  controls.commands.ready = () => {
    if (
      !model.me ||
      model.isPlaying ||
      model.isMatchOver ||
      !['lobby', 'game'].includes(app.screen)
    )
      return;
    session.send({ type: 'ready', ready: (app.screen === 'game' && !app.side) || !model.me.ready });
    if (model.room?.state === 'waiting') controls.commands.dismiss?.();
  };
  for (const pace of PACES)
    find('bot-pace', HTMLSelectElement).add(new Option(t('{0} pieces/s', pace / 60), String(pace)));
  onSubmit('bots', () => {
    const kind = JSON.parse(find('bot-kind', HTMLSelectElement).value);
    session.send({
      type: 'add_bot',
      ...kind,
      pace: Number(find('bot-pace', HTMLSelectElement).value) || undefined,
      count: find('bot-count', HTMLInputElement).valueAsNumber,
    });
    byId('lobby').focus({ preventScroll: true }); // so that Enter means Ready again
  });

  const tick = () => {
    const { room, inMatch, tournament } = model;
    if (app.screen !== 'lobby' || !room) return;
    const facts = [
      inMatch && tournament?.name,
      roomSummary(model.about, room),
      arenaStanding(model),
    ];
    setText('lobby-summary', facts.filter(Boolean).join(' · '));
    setText('lobby-status', waitingFor(model));
    byId('lobby-status').classList.toggle('warning', !!warningOf(model));
  };
  return {
    tick,
    render() {
      const { about, room, me, isOwner, inMatch } = model;
      if (app.screen !== 'lobby' || !room) return;
      tick();
      byId('lobby').classList.toggle('in-match', inMatch);
      setText('lobby-name', room.stage ? reword(room.stage) : room.name);
      setText('lobby-aim', partyAim(model));
      setText('lobby-unrated', whyUnrated(about, room));
      setText('lobby-score', inMatch ? scoreLine(matchScores(model), model.name) : '');
      setText('ready', me?.ready ? t('Ready ✓') : t('I’m ready'));
      byId('ready').ariaPressed = String(!!me?.ready);
      show('ready', me);
      show('take-seat', model.hasFreeSeat);
      show('lobby-bracket', me && inMatch);
      show('start-now', isOwner);
      show('bots', isOwner);
      show(
        'remove-bots',
        room.players.some((player) => player.bot),
      );
      show('key-hints', me && !preferences.touch);
      fill('key-hints', [preferences.keys, preferences.keyCaps], () => keyHints(app));
      fill('bot-kind', model.outsideBots, () => botOptions(model));
      showInvitation('lobby-invitation', app, 'play', room);
    },
  };
}
