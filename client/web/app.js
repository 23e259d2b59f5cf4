import { Controls } from './input/controls.js';
import { t } from './language.js';
import { Lineup } from './model/lineup.js';
import { Model } from './model/model.js';
import { say } from './model/words.js';
import { DEFAULT_ROOM } from './net/protocol.js';
import { invitedRoom, Session } from './net/session.js';
import { loadPreferences } from './preferences.js';
import {
  byId,
  closeDialogs,
  ignoreStrayDoubleClicks,
  isOpen,
  setText,
  show,
  tickCountdowns,
} from './screens/dom.js';
import { notify } from './screens/notice.js';
import { Sound } from './sound.js';
/** @import {About, Reply} from './net/protocol.js' */

const SCREENS = /** @type {const} */ (['start', 'rooms', 'lobby', 'game', 'event', 'projector']);
const TICK_MS = 200;

/** These can cross with a player's going or a round's start, through no fault of the person. */
const QUIET_REQUESTS = ['watch', 'target', 'warm_up', 'pause'];

/**
 * One piece of the interface.
 * @typedef {object} Part
 * @property {() => void} [begin] once, when every part is in place
 * @property {() => void} [enter] when another screen has come up
 * @property {(reply: Reply) => void} [take] sees each reply before the model does
 * @property {(reply: Reply) => void} [takeSide] the same for those about the side board
 * @property {() => void} [render] after any change but a frame or an overview
 * @property {() => void} [tick] several times a second, for clocks
 */

/** What the parts of the page share. It passes replies to them, and chooses the screen. */
export class App {
  isProjector = location.pathname.endsWith('/watch');
  wishedRoom = invitedRoom() || DEFAULT_ROOM;
  /** Whether this is a projector that goes wherever the server features. */
  followsCrowd = this.isProjector && !invitedRoom();
  /** Whether the tournament is on show in place of our room. */
  viewingEvent = false;
  /** Whether the list of rooms was asked for. */
  browsing = false;
  /** The replay that the page's address names, until it has been asked for; or ''. */
  linkedReplay = new URLSearchParams(location.search).get('replay') ?? '';
  /** Whether the visit was begun in order to practise, which is still to be set up. */
  cameToPractise = false;
  /** The result whose card has been put away. @type {Model['result']} */
  dismissed;
  /** The side board's own model, while we warm up. @type {Model | undefined} */
  side;
  /** Starts a practice game. @type {((settings: object) => void) | undefined} */
  practise;
  /** @type {SCREENS[number]} */
  screen = 'start';
  preferences = loadPreferences();
  lineup = new Lineup();
  sound = new Sound(this.preferences);
  /** @type {Part[]} */
  #parts = [];

  /** @param {About} about @param {string | undefined} identity */
  constructor(about, identity) {
    this.model = new Model(about);
    this.controls = new Controls(this);
    this.session = new Session(
      about,
      this.isProjector,
      identity,
      (reply) => ('side' in reply ? this.#takeSide(reply) : this.#take(reply)),
      () => this.render(),
    );
  }

  /** The model whose boards are drawn and take the keys. */
  get steered() {
    return this.side ?? this.model;
  }

  /** @param {Part[]} parts */
  run(parts) {
    this.#parts = parts;
    document.body.classList.toggle('projector', this.isProjector);
    ignoreStrayDoubleClicks();
    document.addEventListener('click', (event) => this.#click(event));
    setInterval(tickCountdowns, TICK_MS);
    setInterval(() => parts.forEach((part) => part.tick?.()), TICK_MS);
    this.render();
    for (const part of parts) part.begin?.();
  }

  render() {
    const { state, problem, hasUndelivered } = this.session;
    if (state === 'closed') this.model.leaveRoom();
    const kept = hasUndelivered ? ` ${t('Your choice will be sent.')}` : '';
    const lost = `${problem || t('Connection lost.')} ${t('Reconnecting...')}${kept}`;
    setText('link-trouble', state === 'reconnecting' && this.screen !== 'start' ? lost : '');
    const screen = this.#chooseScreen();
    if (screen !== this.screen) {
      this.screen = screen;
      closeDialogs(screen === 'start' || this.model.isPlaying ? '' : 'form');
      for (const id of SCREENS) show(id, id === screen);
      byId(screen).focus();
      for (const part of this.#parts) part.enter?.();
    }
    for (const part of this.#parts) part.render?.();
  }

  /** @returns {SCREENS[number]} */
  #chooseScreen() {
    const { room, result, tournament } = this.model;
    if (['closed', 'connecting'].includes(this.session.state)) return 'start';
    if (this.browsing) return 'rooms';
    if (tournament && this.viewingEvent) return 'event';
    if (this.side) return 'game';
    if (room && (room.state !== 'waiting' || (result && result !== this.dismissed))) return 'game';
    if (this.followsCrowd) return tournament ? 'event' : 'projector';
    if (room) return this.isProjector ? 'projector' : 'lobby';
    if (this.session.visit.room) return 'start';
    return tournament ? 'event' : 'rooms';
  }

  /** A button names its command in `data-command`. @param {MouseEvent} event */
  #click({ target, detail }) {
    const button = target instanceof Element && target.closest('[data-command]');
    if (!(button instanceof HTMLElement)) return;
    closeDialogs();
    // After a real click, Space must drop a piece and not press this button again.
    if (detail > 0) byId(this.screen).focus({ preventScroll: true });
    this.controls.commands[button.dataset.command ?? '']?.();
  }

  /** For somebody whose room has closed. During a tournament they see the bracket instead. */
  #goHome() {
    if (this.model.room || this.model.tournament || this.followsCrowd) return;
    this.followsCrowd = this.isProjector;
    if (this.isProjector) this.session.send({ type: 'overview', wanted: true, follow: true });
    else this.session.join(DEFAULT_ROOM, this.session.visit.role);
  }

  /** @param {Reply} reply */
  #takeSide(reply) {
    for (const part of this.#parts) part.takeSide?.(reply);
    this.side?.take(reply, performance.now());
    this.controls.follow();
    if (reply.type !== 'frame') this.render();
  }

  /** @param {Reply} reply */
  #take(reply) {
    const { model, session } = this;
    const { room: before, isPlaying: wasPlaying, tournament } = model;
    for (const part of this.#parts) part.take?.(reply);
    model.take(reply, performance.now());
    this.controls.follow();
    if (['frame', 'overview', 'pong'].includes(reply.type) && model.isPlaying === wasPlaying)
      return;
    if (reply.type === 'room' && !this.followsCrowd) {
      if (reply.cause) session.arrive(reply, model.me ? 'player' : 'spectator');
      const moved = reply.name !== before?.name;
      if (model.isPlaying && !wasPlaying) closeDialogs();
      else if (moved) closeDialogs(reply.cause === 'match' ? '' : 'form');
      if (moved || (model.isPlaying && !model.mode.practice))
        this.browsing = this.viewingEvent = false;
    } else if (
      reply.type === 'left' ? reply.reason === 'closed' : reply.type === 'tournament' && tournament
    ) {
      this.#goHome();
    } else if (reply.type === 'error' && !QUIET_REQUESTS.includes(reply.request ?? '')) {
      if (!isOpen('practice-setup')) notify(say(model.about, reply)); // which shows its own
      const needsForm = !model.room || reply.code === 'bad_password';
      if (reply.request === 'join' && needsForm) this.browsing = true;
    }
    this.render();
  }
}
