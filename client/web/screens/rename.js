// Changing one's name, at the top of the options.

import { t } from '../language.js';
import { savePreferences } from '../preferences.js';
import { byId, find, isOpen, onSubmit, show } from './dom.js';
import { notify } from './notice.js';
/** @import {App, Part} from '../app.js' */

/** @param {App} app @returns {Part} */
export function renaming({ model, session, controls, preferences, isProjector }) {
  const field = find('new-name', HTMLInputElement);
  controls.commands.rename = () => {
    controls.commands.options?.();
    field.focus();
    field.select();
  };
  onSubmit('rename', () => session.deliver({ type: 'rename', name: field.value.trim() }));

  return {
    take(reply) {
      if (reply.type !== 'renamed') return;
      byId('notices').replaceChildren(); // they were about the old name
      savePreferences(Object.assign(preferences, { name: reply.name }));
      find('name', HTMLInputElement).value = reply.name;
      notify(t('Your name is now {0}.', reply.name));
    },
    render() {
      show('rename', session.state !== 'closed' && !isProjector);
      if (!isOpen('options')) field.value = model.name;
    },
  };
}
