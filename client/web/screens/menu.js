// The menu, and the commands that only it and the top bars offer.

import { t } from '../language.js';
import { sentence } from '../model/words.js';
import { savePreferences } from '../preferences.js';
import { openDialog, setText, show } from './dom.js';
import { confirm } from './form.js';
import { notify } from './notice.js';
/** @import {App, Part} from '../app.js' */

function toggleFullscreen() {
  const refuse = () => notify(t('This browser does not allow full screen.'));
  if (!document.fullscreenEnabled) refuse();
  else if (document.fullscreenElement) void document.exitFullscreen();
  else document.documentElement.requestFullscreen().catch(refuse);
}

/** @param {App} app @returns {Part} */
export function menuDialog(app) {
  const { model, session, controls, preferences } = app;

  Object.assign(controls.commands, {
    fullscreen: toggleFullscreen,
    role: () => model.room && session.join(model.room.name, model.me ? 'spectator' : 'player'),
    quit() {
      const leave = () => session.leave();
      if (!model.isPlaying || !model.room?.rated) leave();
      else
        confirm(
          t('Leave and forfeit the round?'),
          sentence(model.about, 'costs_rating'),
          t('Forfeit'),
          leave,
        );
    },
    menu() {
      controls.releaseAll();
      openDialog('menu');
      app.render();
    },
    mute() {
      preferences.muted = !preferences.muted;
      savePreferences(preferences);
      app.render();
    },
  });

  return {
    render() {
      const { room, me, isOwner, isPlaying, about } = model;
      show('menu-ready', me && !me.ready && room?.state !== 'waiting' && !model.isMatchOver);
      const isUnderWay = room?.state !== 'waiting' || room.players.some((it) => it.benched);
      show('menu-abort', isOwner && isUnderWay);
      const hasStake = isPlaying && !model.mode.practice;
      show('menu-progress', !hasStake);
      show('menu-rooms', !hasStake);
      show('menu-replays', !isPlaying);
      show('menu-rename', !isPlaying);
      show('menu-role', me ? !isPlaying && !model.inMatch : model.hasFreeSeat);
      setText('menu-role', me ? t('Watch instead') : t('Take a seat'));
      setText('menu-quit', hasStake ? t('Forfeit and leave') : t('Leave'));
      const trip = session.roundTripMs ? ` · ${t('ping {0} ms', session.roundTripMs)}` : '';
      setText('menu-note', t('{0} on {1}', `Linefall ${about.version}`, about.server) + trip);
      for (const button of document.querySelectorAll('[data-command=mute]')) {
        button.ariaPressed = String(preferences.muted);
        button
          .querySelector('use')
          ?.setAttribute('href', `symbols.svg#${preferences.muted ? 'muted' : 'sound'}`);
      }
    },
  };
}
