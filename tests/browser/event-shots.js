// Saves pictures of a tournament of 15 bots and a guest on a phone, from entries to podium.
// Usage: node event-shots.js FOLDER [FORMAT]

import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  enter,
  hasPiece,
  inPage,
  launch,
  openPage,
  PHONE,
  press,
  PROJECTOR,
  sees,
} from './support/browser.js';
import { openTournament } from './support/event.js';

const EVERY_MS = 8000;
const [folder, format = 'single'] = process.argv.slice(2);
const cleanUps = [];
const scope = { after: (cleanUp) => cleanUps.push(cleanUp) };
const shoot = (page, name) => page.screenshot({ path: join(folder, `${format}-${name}.png`) });

/** Enters and starts a match, and is then withdrawn, so that the bots wait for nobody. */
async function playOnPhone(browser, event) {
  const phone = await openPage(scope, browser, event.server.port, PHONE);
  await enter(phone, 'grace');
  await sees(phone, 'Entries are open');
  await shoot(phone, 'phone-offer');
  await press(phone, 'Enter');
  await press(phone, 'Bracket');
  await sees(phone, 'You are in');
  await shoot(phone, 'phone-entered');
  await event.start();
  await sees(phone, 'be ready in time');
  await shoot(phone, 'phone-match');
  await press(phone, 'Bracket');
  await shoot(phone, 'phone-bracket');
  await press(phone, 'Go to your match');
  await press(phone, 'I’m ready');
  await hasPiece(phone);
  await shoot(phone, 'phone-playing');
  await event.ask('remove', { name: 'grace' });
  return phone;
}

try {
  const browser = await launch(scope);
  const settings = { first_to: format === 'single' ? 2 : 1, sudden_death: 1 };
  const length = format === 'arena' ? { minutes: 1 } : {};
  const event = await openTournament(scope, [], { format, settings, ...length });
  for (const level of [1, 2, 3]) await event.ask('add_bots', { level, count: 5 });
  const projector = await openPage(scope, browser, event.server.port, {
    ...PROJECTOR,
    path: '/watch',
  });
  await sees(projector, '15 entrants');
  await shoot(projector, '00-entries');
  const phone = await playOnPhone(browser, event);
  event.host.send({ type: 'announce', text: 'Pizza is in the kitchen' });
  for (let number = 1; !(await projector.locator('#podium').isVisible()); number++) {
    const screen = await inPage(projector, ({ app }) => app.screen);
    await shoot(projector, `${String(number).padStart(2, '0')}-${screen}`);
    await sleep(EVERY_MS);
  }
  await shoot(projector, 'podium');
  await shoot(phone, 'phone-podium');
} finally {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
}
