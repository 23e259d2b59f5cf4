// A tournament on the real server, with scripted entrants.

import { enter, openPage, press, STILL } from './browser.js';
import { Client, startServer } from './server.js';
import { until } from './wait.js';
/** @import {Scope} from './server.js' */

/**
 * Opens "Winter Cup" and enters the names, in the order of their seeds.
 * @param {Scope} scope
 * @param {string[]} names
 * @param {object} [wish] members of `tournament_create`
 * @param {object} [options] of the server
 */
export async function openTournament(scope, names, wish = {}, options = {}) {
  const server = await startServer(scope, options);
  const host = await server.organiser();
  const ask = (type, members) => host.ask({ type: `tournament_${type}`, ...members }, 'tournament');
  await ask('create', {
    name: 'Winter Cup',
    format: 'single',
    settings: { ...STILL, first_to: 1 },
    ...wish,
  });
  /** @type {Record<string, Client>} */
  const entrants = {};
  for (const name of names) {
    entrants[name] = await Client.greet(scope, server.port, name);
    await entrants[name].ask({ type: 'tournament_enter', entered: true }, 'tournament');
  }
  await until(() => entrantsOf(host).length === names.length);
  return { server, host, entrants, ask, start: () => ask('start', { seeding: 'entry' }) };
}

/** @param {Client} host @returns {string[]} */
export const entrantsOf = (host) => host.last('tournament').entrants.map(({ name }) => name);

/** Opens the page as "ada", who enters the tournament. */
export async function enterAda(scope, browser, { server, host }, device) {
  const page = await openPage(scope, browser, server.port, device);
  await enter(page, 'ada');
  await press(page, 'Enter');
  await until(() => entrantsOf(host).includes('ada'));
  return page;
}

/**
 * Waits until each is in a match that has yet to start, and sends `ready`.
 * @param {Client[]} players
 */
export async function getReady(...players) {
  for (const player of players) {
    await until(
      () => player.messages.findLast(({ type }) => ['room', 'left'].includes(type))?.no_show_ms,
    );
    player.send({ type: 'ready', ready: true });
  }
}
