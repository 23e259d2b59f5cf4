import { t } from '../language.js';
import { say } from '../model/words.js';
import { load, save } from '../storage.js';
import { Link, pingClock } from './link.js';
import { unpackBoards } from './packing.js';
import { DEFAULT_ROOM, MalformedMessage, PROTOCOL } from './protocol.js';
/** @import {About, Refusal, Reply, Request, Role, Room} from './protocol.js' */

const RETRY_FIRST_MS = 250;
const RETRY_MAX_MS = 3000;
export const UNREACHABLE = t(
  'Cannot reach the server. Check that the game is still running, and that you are on its network.',
);

const NO_WEBSOCKET = t(
  'The page loads, but the game cannot connect. If there is a proxy on the way, it must pass WebSockets.',
);

/** Errors after which the same hello may work again. */
const PASSING_ERRORS = ['timeout', 'shutdown', 'server_full'];

/** The room that the page's address names, or ''. */
export const invitedRoom = () => new URLSearchParams(location.search).get('room') ?? '';

const NO_VISIT = {
  name: '',
  /** What the server calls us, which may have a number added. */
  givenName: '',
  password: '',
  token: '',
  /** From signing in as the organiser. */
  organiserKey: '',
  room: DEFAULT_ROOM,
  roomPassword: '',
  /** The room that the page's address named, so that another link is told from a reload. */
  invitation: '',
  /** Whether we have been in that room, and so must not make it afresh. */
  returning: false,
  role: /** @type {Role} */ ('player'),
};
/** @typedef {typeof NO_VISIT} Visit */

/**
 * A stay on the server, which outlasts lost links and reloads. The tab keeps the whole visit. The
 * browser keeps the last player's token too, for whoever closes the tab and scans the code again.
 */
export class Session {
  /** @type {'closed' | 'connecting' | 'open' | 'reconnecting'} */
  state = 'closed';
  /** Why the session is not open, for a person. */
  problem = '';
  /** The error code behind `problem`, if the server gave one. */
  problemCode = '';
  roundTripMs = 0;
  visit;
  /** @type {Link | undefined} */
  #link;
  #retryMs = RETRY_FIRST_MS;
  #retryTimer = 0;
  #offeredPassword = '';
  /** What `deliver` was given, and the id of the ping that followed it. @type {Map<Request, number>} */
  #undelivered = new Map();
  #about;
  #isProjector;
  #identity;
  #storageKey;
  #onReply;
  #onChange;

  /**
   * @param {About} about
   * @param {boolean} isProjector one has no identity, and never gives up on the server
   * @param {string | undefined} identity
   * @param {(reply: Reply) => void} onReply
   * @param {() => void} onChange called when `state` or `problem` changes
   */
  constructor(about, isProjector, identity, onReply, onChange) {
    this.#about = about;
    this.#isProjector = isProjector;
    this.#identity = isProjector ? undefined : identity;
    this.#storageKey = isProjector ? 'projector' : 'visit';
    this.visit = load('sessionStorage', this.#storageKey, NO_VISIT);
    this.#onReply = onReply;
    this.#onChange = onChange;
    const retryNow = () => this.state === 'reconnecting' && !document.hidden && this.#connect();
    addEventListener('online', retryNow);
    document.addEventListener('visibilitychange', retryNow);
  }

  /** Carries on with the visit that a reload broke off. @returns {boolean} whether there was one */
  resume() {
    if (!this.visit.token) return false;
    const invitation = invitedRoom();
    if (invitation && invitation !== this.visit.invitation)
      this.#remember({ invitation, room: invitation, roomPassword: '', returning: false });
    this.#enter('reconnecting');
    this.#connect();
    return true;
  }

  /** @param {Pick<Visit, 'name' | 'password' | 'room' | 'role'>} wish */
  open(wish) {
    const seat = load('localStorage', 'seat', { name: '', token: '' });
    const isReturning = wish.role === 'player' && seat.name === wish.name;
    this.visit = {
      ...NO_VISIT,
      ...wish,
      invitation: invitedRoom(),
      token: isReturning ? seat.token : '',
    };
    this.#enter(this.#isProjector ? 'reconnecting' : 'connecting');
    this.#connect();
  }

  /** Gives up the seat and the visit. */
  leave() {
    this.send({ type: 'leave' });
    this.#close();
  }

  /** @param {Request} request */
  send(request) {
    if (this.state === 'open') this.#link?.send(request);
  }

  /**
   * For what a person has typed or chosen. It is sent again on each new link, until the answer to
   * a ping behind it shows that it has arrived.
   * @param {Request} request
   */
  deliver(request) {
    const id = pingClock();
    this.#undelivered.set(request, id);
    this.send(request);
    this.send({ type: 'ping', id });
  }

  get hasUndelivered() {
    return this.#undelivered.size > 0;
  }

  /**
   * @param {string} room
   * @param {Role} role
   * @param {string} [password]
   * @param {object} [settings] for a room that is new
   */
  join(room, role, password = room === this.visit.room ? this.visit.roomPassword : '', settings) {
    this.#ask({ room, role, roomPassword: password, returning: false }, settings);
  }

  /**
   * @param {Pick<Visit, 'room' | 'role' | 'roomPassword' | 'returning'>} wish
   * @param {object} [settings]
   */
  #ask({ room, role, roomPassword, returning }, settings) {
    this.#offeredPassword = roomPassword;
    this.send({
      type: 'join',
      room,
      role,
      password: roomPassword || undefined,
      settings,
      returning,
    });
  }

  #connect() {
    const { givenName, password, token, organiserKey } = this.visit;
    const name = givenName || this.visit.name;
    const identity = this.#identity;
    const secrets = {
      identity,
      password: password || undefined,
      resume: token || undefined,
      organiser_key: organiserKey || undefined,
    };
    const abilities = { protocol: PROTOCOL, predicts: true, forecasts: true, unpacks: true };
    clearTimeout(this.#retryTimer);
    this.#link?.close();
    this.#link = new Link(
      { type: 'hello', name, sent_at: Date.now() % 2 ** 31, ...abilities, ...secrets },
      (line) => this.#read(line),
      () => this.#lose(),
    );
  }

  /** @param {Session['state']} state */
  #enter(state, problem = '', problemCode = '') {
    this.state = state;
    this.problem = problem;
    this.problemCode = problemCode;
    this.#onChange();
  }

  #close(problem = '', problemCode = '') {
    clearTimeout(this.#retryTimer);
    this.#link?.close();
    this.#undelivered.clear();
    this.visit = { ...NO_VISIT };
    this.#remember({});
    this.#enter('closed', problem, problemCode);
  }

  #lose(problem = this.problem) {
    if (this.state === 'connecting') {
      this.#close(UNREACHABLE);
      fetch('about.json').then(
        ({ ok }) => ok && this.problem === UNREACHABLE && this.#close(NO_WEBSOCKET),
        () => {},
      );
      return;
    }
    this.#link?.close();
    this.#retryTimer = setTimeout(() => this.#connect(), this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, RETRY_MAX_MS);
    this.#enter('reconnecting', problem);
  }

  /** @param {Partial<Visit>} changes */
  #remember(changes) {
    save('sessionStorage', this.#storageKey, Object.assign(this.visit, changes));
  }

  /** @param {Refusal} error */
  #fail(error) {
    const { code } = error;
    const words = say(this.#about, error);
    if (this.state !== 'connecting' && PASSING_ERRORS.includes(code)) this.#lose(words);
    else this.#close(words, code);
  }

  /** @param {string} line */
  #read(line) {
    try {
      this.#take(unpackBoards(JSON.parse(line)));
    } catch (error) {
      if (!(error instanceof MalformedMessage || error instanceof SyntaxError)) throw error;
      this.#close(`The server does not speak Linefall’s protocol: ${error.message}.`);
    }
  }

  /** @param {Reply} reply */
  #take(reply) {
    if (reply.type === 'error' && reply.fatal) {
      this.#fail(reply);
      return;
    }
    if (reply.type === 'welcome') {
      this.#retryMs = RETRY_FIRST_MS;
      this.#remember({ token: reply.token, givenName: reply.name });
      if (!reply.organiser) this.#remember({ organiserKey: '' });
      this.#enter('open');
      if (!reply.room && this.visit.room) this.#ask(this.visit);
      for (const request of [...this.#undelivered.keys()]) this.deliver(request);
    } else if (reply.type === 'renamed') {
      this.#remember({ name: reply.name, givenName: reply.name, returning: false });
      this.#rememberSeat();
    } else if (reply.type === 'sign_in') {
      this.#remember({ organiserKey: reply.key ?? '' });
    } else if (reply.type === 'left') {
      this.#remember({ room: '', roomPassword: '' });
    } else if (reply.type === 'frame' && reply.steering?.confirm) {
      this.send({ type: 'seen', tick: reply.tick, side: reply.side });
    } else if (reply.type === 'pong') {
      this.roundTripMs = pingClock() - reply.id;
      for (const [request, id] of this.#undelivered)
        if (id === reply.id) this.#undelivered.delete(request);
    }
    this.#onReply(reply);
  }

  /**
   * Notes where the server has put us, to go back there. A visit that was begun for another room
   * than that of our old seat goes on to that.
   * @param {Room} room the first that we get there, which has a `cause`
   * @param {Role} role
   */
  arrive({ name: room, cause, match, locked }, role) {
    const { room: wished, returning } = this.visit;
    const isElsewhere = room.toLowerCase() !== wished.toLowerCase();
    if (
      cause === 'resumed' &&
      isElsewhere &&
      !returning &&
      !match &&
      ![DEFAULT_ROOM, ''].includes(wished)
    ) {
      this.#ask(this.visit);
      return;
    }
    const known =
      cause === 'joined' ? this.#offeredPassword : !isElsewhere && this.visit.roomPassword;
    this.#remember({ room, role, roomPassword: (locked && known) || '', returning: true });
    this.#rememberSeat();
  }

  #rememberSeat() {
    const { name, token, role } = this.visit;
    if (role === 'player') save('localStorage', 'seat', { name, token });
  }
}
