// The side board: the buttons that open it, and the bar above it that says what we wait for.

import { keyToShow } from '../input/bindings.js';
import { t } from '../language.js';
import { inPlay } from '../model/boards.js';
import { Model } from '../model/model.js';
import { waitingFor, warningOf } from '../model/status.js';
import { prospects } from '../model/tournament.js';
import { sentence } from '../model/words.js';
import { byId, closeDialogs, setText, show } from './dom.js';
/** @import {App, Part} from '../app.js' */

/** @param {Model} model */
function outlook(model) {
  const { room, me, tournament, boards } = model;
  if (tournament && (!room || (model.inMatch && !me)))
    return prospects(model.about, tournament, model.name);
  if (!room) return '';
  if (room.state === 'waiting') return waitingFor(model);
  if (room.state !== 'playing' || model.result) return t('A round is about to start.');
  const left = t(
    '{0} of {1} left in the round.',
    [...boards.values()].filter(inPlay).length,
    boards.size,
  );
  return me?.benched ? `${left} ${t('You play after this series')}` : left;
}

/** @param {Model} side */
function title({ room, mode }) {
  if (room?.playback) return t('Reviewing');
  return mode.practice ? t('Practising') : t('Warming up');
}

/** @param {App} app @returns {Part} */
export function warmUp(app) {
  const { model, session, controls, preferences } = app;
  const isOnOffer = () =>
    !app.isProjector &&
    !app.side &&
    !model.isPlaying &&
    ['lobby', 'game', 'event'].includes(app.screen);
  /** @param {boolean} wanted @param {boolean} [duel] */
  const ask = (wanted, duel) => session.send({ type: 'warm_up', wanted, duel });
  const offersDuel = () => (isOnOffer() || !!app.side) && !model.inMatch;
  controls.commands.find_duel = () => offersDuel() && !app.side?.room?.seeking && ask(true, true);

  /** @param {Model | undefined} side */
  const switchTo = (side) => {
    app.side = side;
    controls.releaseAll();
  };
  const stop = () => {
    switchTo(undefined); // at once, as the link may be down
    ask(false);
  };
  controls.commands.warm_up = () => {
    if (isOnOffer()) ask(true);
    else if (app.side) stop();
    app.render();
  };

  // Frames cause no render, and it is a frame that knocks us out.
  const render = () => {
    for (const button of document.querySelectorAll('button.warm-up')) {
      button.toggleAttribute('hidden', !isOnOffer());
      button.setAttribute('data-key', keyToShow(preferences, 'warm_up'));
    }
    show('find-duel', offersDuel());
    show('warm-up', app.side);
    if (!app.side) return;
    const { me, isMatchOver } = model;
    const mayBeReady = me?.status === 'queued' && !isMatchOver;
    setText('warm-up-title', title(app.side));
    const seeks = app.side.room?.seeking;
    setText('warm-up-status', seeks ? sentence(model.about, 'seeking_duel') : outlook(model));
    setText('warm-up-ready', me?.ready ? t('Ready ✓') : t('I’m ready'));
    show('warm-up-ready', mayBeReady);
    byId('warm-up-ready').ariaPressed = String(!!me?.ready);
    byId('warm-up-back').dataset.key = keyToShow(preferences, 'warm_up');
    byId('warm-up').classList.toggle('called', !!warningOf(model));
  };

  return {
    render,
    tick: render,
    enter() {
      if (app.side && app.screen !== 'game') stop();
    },
    take(reply) {
      if (reply.type !== 'welcome' || !app.side) return;
      const warmedUp = !app.side.room?.playback && !app.side.mode.practice;
      const sought = app.side.room?.seeking;
      switchTo(undefined); // that one ended with the old link
      if (warmedUp) ask(true, sought);
    },
    takeSide(reply) {
      if (reply.type === 'left') switchTo(undefined);
      if (reply.type !== 'room' || app.side) return;
      switchTo(Object.assign(new Model(model.about), { self: model.self }));
      app.viewingEvent = app.browsing = false;
      closeDialogs();
    },
  };
}
