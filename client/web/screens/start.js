// The first screen: a name, a password if one is needed, and Play, Practise or Watch.

import { t } from '../language.js';
import { savePreferences } from '../preferences.js';
import { find, makePrimary, onSubmit, setText, show } from './dom.js';
/** @import {App, Part} from '../app.js' */

const PROJECTOR_NAME = 'projector';
const WATCHER_NAME = 'guest';

/** @param {App} app @returns {Part} */
export function startScreen(app) {
  const { session, preferences, isProjector } = app;
  const room = app.followsCrowd ? '' : app.wishedRoom;
  const { about } = app.model;
  const name = find('name', HTMLInputElement);
  const password = find('password', HTMLInputElement);
  let pressed = 'play';
  name.value = isProjector ? PROJECTOR_NAME : preferences.name;

  /** @param {boolean} watching */
  const enter = (watching) => {
    const typed = name.value.trim();
    if (!typed && !watching) {
      setText('start-problem', t('Type a name first.'));
      name.focus();
      return;
    }
    if (!isProjector) savePreferences(Object.assign(preferences, { name: typed }));
    const role = watching ? 'spectator' : 'player';
    session.open({
      name: typed || WATCHER_NAME,
      password: password.value,
      room: app.cameToPractise || app.linkedReplay ? '' : room,
      role,
    });
  };
  onSubmit('start-form', (button) => {
    pressed = button;
    app.cameToPractise = button === 'practise';
    enter(isProjector || button === 'watch');
  });
  setText('start-server', t('Server: {0}', about.server));
  show('start-form', true);
  show('start-links', !isProjector);
  show('name-field', !isProjector);
  show('play', !isProjector);
  show('practise', !isProjector);

  return {
    begin() {
      if (session.resume()) return;
      if (app.linkedReplay && !about.locked)
        session.open({ name: WATCHER_NAME, password: '', room: '', role: 'spectator' });
      else if (isProjector && !about.locked) enter(true);
      else (isProjector ? password : name).focus();
    },
    render() {
      if (app.screen !== 'start') return;
      about.locked ||= session.problemCode === 'bad_password';
      show('password-field', about.locked);
      setText(
        'start-problem',
        session.problem || (session.state === 'closed' ? '' : t('Connecting...')),
      );
      document.body.classList.toggle('connecting', session.state !== 'closed');
      const isRefused = session.problemCode === 'bad_password';
      makePrimary(isRefused ? pressed : 'play');
      if (isRefused) password.select();
    },
  };
}
