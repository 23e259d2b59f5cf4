// The menu, and the commands that only it and the top bars offer.

import { savePreferences } from '../preferences.js';
import { openDialog, setText, show } from './dom.js';
import { notify } from './notice.js';
/** @import {App, Part} from '../app.js' */

function toggleFullscreen() {
  const refuse = () => notify('This browser does not allow full screen.');
  if (!document.fullscreenEnabled) refuse();
  else if (document.fullscreenElement) void document.exitFullscreen();
  else document.documentElement.requestFullscreen().catch(refuse);
}

/** @param {App} app @returns {Part} */
export function menuDialog(app) {
  const { model, session, controls, preferences } = app;
  const mayPause = () => model.isAlone && model.room?.state === 'playing';

  Object.assign(controls.commands, {
    fullscreen: toggleFullscreen,
    abort: () => session.send({ type: 'abort' }),
    pause: () => mayPause() && session.send({ type: 'pause', paused: !model.room?.paused }),
    role: () => model.room && session.join(model.room.name, model.me ? 'spectator' : 'player'),
    quit: () => session.leave(),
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
      show('menu-pause', mayPause());
      setText('menu-pause', room?.paused ? 'Play on' : 'Pause');
      show('menu-ready', me && !me.ready && room?.state !== 'waiting');
      const isUnderWay = room?.state !== 'waiting' || room.players.some((it) => it.benched);
      show('menu-abort', isOwner && isUnderWay);
      show('menu-progress', !isPlaying);
      show('menu-rooms', !isPlaying);
      show('menu-role', room && !isPlaying && !model.inMatch);
      setText('menu-role', me ? 'Watch instead' : 'Take a seat');
      setText('menu-quit', isPlaying && !model.mode.practice ? 'Forfeit and leave' : 'Leave');
      const trip = session.roundTripMs ? ` · round trip ${session.roundTripMs} ms` : '';
      setText('menu-note', `Linefall ${about.version} on ${about.server}${trip}`);
      for (const button of document.querySelectorAll('[data-command=mute]')) {
        button.ariaPressed = String(preferences.muted);
        button
          .querySelector('use')
          ?.setAttribute('href', `symbols.svg#${preferences.muted ? 'muted' : 'sound'}`);
      }
    },
  };
}
