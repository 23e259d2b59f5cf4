// The real server, a scripted client of it, and a link that can be cut.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { until } from './wait.js';

/**
 * Anything that can clean up afterwards, such as a test.
 * @typedef {{after: (cleanUp: () => unknown) => void}} Scope
 */

/** Not a secure context, as 127.0.0.1 would be. */
export const HOST = 'party.test';

/** @param {string} name */
export const program = (name) => fileURLToPath(new URL(`../../../build/${name}`, import.meta.url));

/** @param {Scope} scope */
export function scratchFolder(scope) {
  const folder = mkdtempSync(join(tmpdir(), 'linefall-'));
  scope.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** @param {Scope} scope @param {{password?: string, countdown?: number, replay?: string, restore?: string, ssh?: boolean}} [options] */
export async function startServer(scope, { password, countdown = 0, replay, restore, ssh } = {}) {
  const flags =
    `--bind 127.0.0.1 --no-discovery --name party --web-host ${HOST} --countdown ${countdown}`.split(
      ' ',
    );
  if (password) flags.push('--password-file', '-');
  if (replay) flags.push('--replay', replay);
  if (ssh) flags.push('--ssh-port', '0');
  let child;
  const server = {
    port: 0,
    sshPort: 0,
    folder: '',
    /** @param {NodeJS.Signals} [signal] */
    stop: async (signal) => child.kill(signal) && (await once(child, 'exit')),
    /** After `stop`, on the same port and with the same data. */
    async start() {
      const where = ['--port', String(server.port), '--data-dir', folder];
      child = spawn(program('linefall-server'), [...flags, ...where], {
        stdio: ['pipe', 'pipe', 'ignore'],
      });
      child.stdin.end(password);
      const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
      const portOn = async (/** @type {string} */ opening) => {
        const { value: line } = await lines.next();
        return line.startsWith(opening) ? Number(line.split(':').at(-1)) : portOn(opening);
      };
      server.port = await portOn('listening on');
      if (ssh) server.sshPort = await portOn('ssh on');
    },
    /** A client that holds the organiser's key. */
    organiser() {
      const [key] = readFileSync(join(folder, 'organiser.key'), 'utf8').split('\n');
      return Client.greet(scope, server.port, 'host', { organiser_key: key });
    },
  };
  scope.after(() => server.stop());
  const folder = scratchFolder(scope);
  server.folder = folder;
  if (restore) execFileSync(program('linefall'), ['restore', restore, '--data-dir', folder]);
  await server.start();
  return server;
}

/** A client over TCP. It rebuilds boards by itself, and shares no code with the page. */
export class Client {
  /** Every message but frames. @type {any[]} */
  messages = [];
  /** @type {any[]} */
  events = [];
  /** By player's name. @type {Record<string, any>} */
  boards = {};
  tick = 0;
  #socket;

  /**
   * Resolves once it is in the room.
   * @param {Scope} scope
   * @param {number} port
   * @param {string} name
   * @param {object} [wish] members of the `join` request
   */
  static async join(scope, port, name, wish = {}) {
    const client = new Client(scope, port);
    client.send({ type: 'hello', protocol: 2, name });
    client.send({ type: 'join', room: 'main', role: 'player', ...wish });
    await until(() => client.room);
    return client;
  }

  /**
   * Resolves once it is welcomed, in no room. Its identity follows from its name.
   * @param {Scope} scope
   * @param {number} port
   * @param {string} name
   * @param {object} [more] members of `hello`
   */
  static async greet(scope, port, name, more = {}) {
    const client = new Client(scope, port);
    const identity = Buffer.from(name).toString('hex').padEnd(16, '0');
    await client.ask({ type: 'hello', protocol: 2, name, identity, ...more }, 'welcome');
    return client;
  }

  /** @param {Scope} scope @param {number} port */
  constructor(scope, port) {
    this.#socket = connect({ port, host: '127.0.0.1', noDelay: true });
    const lines = createInterface(this.#socket);
    lines.on('line', (line) => this.#take(JSON.parse(line)));
    lines.on('error', () => this.#socket.destroy()); // the server was stopped first
    scope.after(() => this.#socket.destroy());
  }

  get room() {
    return this.last('room');
  }

  /** @param {string} type */
  last(type) {
    return this.messages.findLast((message) => message.type === type);
  }

  /** @param {string} name */
  player(name) {
    return this.room.players.find((player) => player.name === name);
  }

  /** @param {object} message */
  send(message) {
    this.#socket.write(`${JSON.stringify(message)}\n`);
  }

  /**
   * Resolves with the next message of that type, and fails if refused.
   * @param {object} message
   * @param {string} type
   */
  async ask(message, type) {
    const from = this.messages.length;
    this.send(message);
    const isAnswer = (it) => it.type === type || it.request === message.type;
    const answer = await until(() => this.messages.slice(from).find(isAnswer));
    if (answer.type === 'error') throw new Error(answer.message);
    return answer;
  }

  /** Drops pieces in one place until this round is lost. */
  async loseRound() {
    const result = this.last('result');
    await until(() => {
      this.send({ type: 'input', seq: 1, action: 'drop' });
      return this.last('result') !== result;
    });
  }

  /** @param {any} message */
  #take(message) {
    if (message.type !== 'frame') {
      this.messages.push(message);
      return;
    }
    this.tick = message.tick;
    this.events.push(...(message.events ?? []));
    for (const { rows = [], ...fields } of message.boards) {
      if (fields.full)
        this.boards[fields.name] = { id: fields.id, rows: Array(40).fill('.'.repeat(10)) };
      const board = Object.values(this.boards).find(({ id }) => id === fields.id);
      Object.assign(board, fields);
      for (const [y, cells] of rows) board.rows[y] = cells;
    }
  }
}

/**
 * A way to the server that can fail.
 * @param {Scope} scope
 * @param {number} port
 */
export async function startProxy(scope, port) {
  /** @type {import('node:net').Socket[]} */
  const sockets = [];
  const proxy = {
    port: 0,
    refusing: false,
    /** Closes every connection, and refuses new ones. */
    cut() {
      proxy.refusing = true;
      for (const socket of sockets) socket.destroy();
    },
    /** Holds everything back, and loses nothing. @param {boolean} stalled */
    stall(stalled) {
      for (const socket of sockets) socket[stalled ? 'pause' : 'resume']();
    },
    /** The connections stay open and carry nothing more, as when Wi-Fi fades. */
    silence() {
      for (const socket of sockets) socket.unpipe();
    },
  };
  const listener = createServer({ noDelay: true }, (near) => {
    if (proxy.refusing) {
      near.destroy();
      return;
    }
    const far = connect({ port, host: '127.0.0.1', noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.push(from);
      from.on('error', () => to.destroy()).pipe(to);
    }
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  proxy.port = listener.address().port;
  scope.after(() => {
    proxy.cut();
    listener.close();
  });
  return proxy;
}
