// Times features as a guest meets them: in a terminal, through ssh and on the page, at a usual size
// and at ten times that. Prints rows for tests/bench/bench.py. Words pick among the scenes.

import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launch, STILL } from './support/browser.js';
import { openTournament } from './support/event.js';
import { pageGuest, sshGuest, terminalGuest } from './support/guests.js';
import { Client, program, startServer } from './support/server.js';
import { until } from './support/wait.js';
/** @import {Scope} from './support/server.js' */
/** @import {Step, Visit} from './support/guests.js' */

const GATHER_MS = 2000; // for which the server waits for more people who want a duel
const READING_MS = 300; // before each step

const names = (count, stem = 'player') => Array.from({ length: count }, (_, at) => `${stem} ${at}`);

/** A room of bots, whose round waits for the guest alone. */
const withBots = (mode) => async (scope, size) => {
  const server = await startServer(scope, { ssh: true });
  const owner = await Client.join(scope, server.port, 'owner', { settings: { mode } });
  await owner.ask({ type: 'add_bot', level: 1, count: size - 2 }, 'room');
  return { server, arrived: () => owner.ask({ type: 'ready', ready: true }, 'room') };
};

async function withSeeker(scope, size) {
  const server = await startServer(scope, { ssh: true });
  const wish = { settings: { rules: 'league' } };
  for (const name of names(size - 2)) await Client.join(scope, server.port, name, wish);
  const seeker = await Client.join(scope, server.port, 'seeker', wish);
  seeker.send({ type: 'warm_up', wanted: true, duel: true });
  await sleep(GATHER_MS);
  return { server };
}

const withTournament = (format, stem) => async (scope, size) => {
  const event = await openTournament(
    scope,
    names(size, stem),
    { format, ...(format === 'groups' && { groups: 4, advance: 2 }) },
    { ssh: true },
  );
  await event.start();
  return event;
};

async function withPastTournament(scope, size) {
  const event = await withTournament('single')(scope, size);
  for (const entrant of Object.values(event.entrants).slice(1))
    entrant.send({ type: 'tournament_enter', entered: false });
  await until(() => event.host.last('tournament').state === 'finished');
  return event;
}

async function withMembers(scope, size) {
  const server = await startServer(scope, { ssh: true });
  for (const name of names(size)) await Client.greet(scope, server.port, name);
  return { server };
}

async function withReplay(scope, size) {
  const server = await startServer(scope, { ssh: true });
  mkdirSync(join(server.folder, 'replays'), { recursive: true });
  const replay = join(server.folder, 'replays', '20270101-120000-000-abcdef.jsonl');
  const words = ['duel', String(size)];
  writeFileSync(
    replay,
    execFileSync(program('release/bench/long_replay'), words, { maxBuffer: 1e8 }),
  );
  return { server };
}

/** The guest owns a room, and practises from a fumen of that many pages. */
async function withLesson(scope, size) {
  const server = await startServer(scope, { ssh: true });
  const board = `v115@vh${'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdef'[size - 1]}${'RQJ'.repeat(size)}`;
  const settings = { ...STILL, mode: 'practice', board, queue: 'OSZSZSZ' };
  const owner = await Client.join(scope, server.port, 'owner', { settings });
  await owner.ask({ type: 'join', room: 'main', role: 'spectator' }, 'room');
  return { server };
}

const READY = { key: 'Enter', button: 'I’m ready', shows: /^(?![^]*Fill rows)[^]*\d:\d\d/ };
const BRACKET = { key: 'e', button: 'Bracket', shows: /player 0[^]*player 8\b/ };

/**
 * `arrival` names the guest's coming, if that is timed too.
 * @type {Record<string, Visit & {size: number, unit: string, arrival?: string, steps: Step[],
 *   set: (scope: Scope, size: number) => Promise<any>}>}
 */
const scenes = {
  party: {
    size: 8,
    unit: 'players',
    set: withBots('party'),
    arrival: 'Arriving',
    steps: [{ name: 'A party starts', ...READY }],
  },
  boss: {
    size: 4,
    unit: 'players',
    set: withBots('boss'),
    steps: [{ name: 'The boss starts', ...READY }],
  },
  language: {
    size: 8,
    unit: 'players',
    set: withBots('party'),
    language: 'ja',
    shows: /チャット/,
    arrival: 'Arriving in Japanese',
    steps: [],
  },
  search: {
    size: 8,
    unit: 'players',
    set: withSeeker,
    steps: [
      { name: 'Finding a `league` duel', key: 'n', button: 'Find me a duel', shows: /duel 1/ },
    ],
  },
  swiss: {
    size: 16,
    unit: 'entrants',
    set: withTournament('swiss'),
    steps: [{ name: 'A Swiss table', ...BRACKET }],
  },
  groups: {
    size: 16,
    unit: 'entrants',
    set: withTournament('groups'),
    steps: [{ name: 'Groups', ...BRACKET }],
  },
  projector: {
    size: 16,
    unit: 'entrants',
    set: withTournament('single', '選手'),
    watches: true,
    shows: /選手|[⠁-⣿]/,
    arrival: 'A projector, with Japanese names',
    steps: [],
  },
  past: {
    size: 16,
    unit: 'entrants',
    set: withPastTournament,
    steps: [
      {
        name: 'Standings and the season',
        row: 'Standings',
        button: 'Standings',
        shows: /Titles|TITLES/i,
      },
      {
        name: 'A past tournament',
        row: 'Winter Cup',
        button: 'Winter Cup',
        shows: /withdrew|Matches/i,
      },
    ],
  },
  members: {
    size: 30,
    unit: 'members',
    set: withMembers,
    organises: true,
    steps: [
      {
        name: 'The organiser’s screen',
        key: 'o',
        button: 'Organise',
        shows: /Members and seasons/,
      },
    ],
  },
  coach: {
    size: 1,
    unit: 'minutes',
    set: withReplay,
    steps: [
      { row: 'Replays', button: 'Replays', shows: /2 players/ },
      { name: 'A replay', key: 'Enter', button: 'Watch', shows: /\b1x|finesse fault/ },
      { name: 'Analysis', key: 'a', button: 'Analyse', shows: /Accuracy/ },
      { name: 'A puzzle', key: 't', button: 'Try it again', shows: /Find a good place/ },
    ],
  },
  lesson: {
    size: 3,
    unit: 'pages',
    set: withLesson,
    steps: [
      { name: 'A lesson', ...READY, shows: /Page 1 of/ },
      { name: 'Its next page', key: ']', button: 'Next', shows: /Page 2 of/ },
      { name: 'A perfect clear', key: '0', button: 'Perfect clear', shows: /No perfect clear/ },
    ],
  },
};

/** Milliseconds, by the name of each step. A guest that cannot make the visit gives none. */
async function visit(scene, size, arrive) {
  const cleanUps = [];
  const scope = { after: (cleanUp) => cleanUps.push(cleanUp) };
  try {
    const { server, arrived } = await scene.set(scope, size);
    const guest = await arrive(scope, server, { shows: /Chat/i, ...scene });
    const times = { [scene.arrival]: guest?.arrival };
    await arrived?.();
    for (const step of scene.steps)
      times[step.name] = await sleep(READING_MS).then(() => guest?.take(step));
    return times;
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

const closers = [];
const browser = await launch({ after: (close) => closers.push(close) });
const guests = [terminalGuest, sshGuest, (...given) => pageGuest(browser, ...given)];
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(scenes)) {
  const scene = scenes[name];
  for (const size of [scene.size, 10 * scene.size]) {
    const visits = [];
    for (const arrive of guests) visits.push(await visit(scene, size, arrive));
    for (const step of [scene.arrival, ...scene.steps.map((it) => it.name)].filter(Boolean)) {
      const figures = visits.map((times) => times[step]?.toFixed(0) ?? '-').join('; ');
      console.log(`| ${step}, ${scene.unit} ${size}: terminal; ssh; page | ${figures} ms | | |`);
    }
  }
}
for (const close of closers) await close();
