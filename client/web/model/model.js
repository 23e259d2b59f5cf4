import { TICKS_PER_SECOND } from '../net/protocol.js';
import { applyDiff, change, emptyBoard, inPlay, noteAttack } from './boards.js';
import { Prediction } from './prediction.js';
/** @import {About, Frame, ListedRoom, Player, Reply, Result, Room, Standings} from '../net/protocol.js' */
/** @import {Figures, Guide, Hint, Mode, Overview, Pace, Ratings, Tournament} from '../net/protocol.js' */
/** @import {Boards} from './boards.js' */

/** @type {Mode} */
const UNKNOWN_MODE = { battle: false, ranked_by_time: false, goal_lines: 0, goal_ticks: 0 };

/** What the server has told us. It holds no rule of the game. */
export class Model {
  self = 0;
  name = '';
  /** @type {string[]} */
  outsideBots = [];
  /** @type {Room | undefined} */
  room;
  /** When `room` came, which its timers count from. */
  roomAt = 0;
  /** The room's players by id. @type {Map<number, Player>} */
  players = new Map();
  /** When the room's timer runs out; 0 without one. */
  startsAt = 0;
  /** A new map for each round. @type {Boards} */
  boards = new Map();
  tick = 0;
  tickAt = 0;
  /** Of the round that `boards` shows. @type {Result | undefined} */
  result;
  /** @type {ListedRoom[] | undefined} */
  rooms;
  /** @type {Standings | undefined} */
  standings;
  /** What the last rated round changed. @type {Ratings | undefined} */
  ratings;
  /** @type {Tournament | undefined} */
  tournament;
  tournamentAt = 0;
  /** Only a projector gets one. @type {Overview | undefined} */
  overview;
  /** Our keys, faults and splits so far, in a race. @type {Figures} */
  figures = {};
  /** Our best in the race that was last counted down to. @type {Pace | undefined} */
  pace;
  /** @type {Guide | undefined} */
  guide;
  #token = '';
  #prediction;

  /** @param {About} about */
  constructor(about) {
    this.about = about;
    this.#prediction = new Prediction(about.shapes);
  }

  get me() {
    return this.players.get(this.self);
  }

  get isOwner() {
    return this.room?.owner === this.self;
  }

  /** Whether we own the room and every other player is a bot, so that we may pause and restart. */
  get isAlone() {
    return this.isOwner && this.room?.players.filter((player) => !player.bot).length === 1;
  }

  get inMatch() {
    return this.room?.match !== undefined;
  }

  /** Whether we watch a room in which we could play. */
  get hasFreeSeat() {
    const { room } = this;
    if (!room || room.playback || this.me || this.inMatch) return false;
    return room.players.length !== room.settings.max_players;
  }

  /** The tournament's record of our room's match. */
  get match() {
    return this.tournament?.matches.find(({ id }) => id === this.room?.match);
  }

  /** A large tournament's news may come later than the result. */
  get isMatchOver() {
    const isWon = !!this.result?.series_over && this.result.winners.length > 0;
    return this.inMatch && (isWon || !!this.match?.winner);
  }

  get ownBoard() {
    return this.boards.get(this.self);
  }

  /** Whether we have a board in play, or are about to. */
  get isPlaying() {
    const board = this.room?.playback ? undefined : this.ownBoard;
    return !!board && inPlay(board) && !this.result && this.room?.state !== 'waiting';
  }

  get mode() {
    return this.about.modes[this.room?.settings.mode ?? ''] ?? UNKNOWN_MODE;
  }

  /** The value in force: the room's, or else that of its rules. @param {string} name */
  setting(name) {
    const settings = this.room?.settings;
    return settings?.[name] ?? this.about.rules[settings?.rules ?? '']?.[name];
  }

  get hasHold() {
    return this.setting('hold') !== false;
  }

  /** The round's clock, which runs on between frames. @param {number} now */
  ticksAt(now) {
    if (this.result) return this.result.ticks;
    if (this.room?.state !== 'playing' || this.room.paused) return this.tick;
    return this.tick + Math.max(0, Math.floor(((now - this.tickAt) * TICKS_PER_SECOND) / 1000));
  }

  /** Whole seconds left on the room's timer; 0 without one. @param {number} now */
  secondsToStart(now) {
    return this.startsAt && Math.max(1, Math.ceil((this.startsAt - now) / 1000));
  }

  /** Whole seconds left of one of the waits in `room`. @param {number} ms */
  secondsLeftOf(ms) {
    return Math.max(0, Math.ceil((this.roomAt + ms - performance.now()) / 1000));
  }

  /** @param {Reply} reply @param {number} now */
  take(reply, now) {
    if (reply.type === 'frame') this.#takeFrame(reply, now);
    else if (reply.type === 'room') this.#takeRoom(reply, now);
    else if (reply.type === 'result') this.result = reply;
    else if (reply.type === 'pace') this.pace = reply;
    else if (reply.type === 'hint') this.#showHint(reply);
    else if (reply.type === 'guide') this.#showGuide(reply);
    else if (reply.type === 'rooms') this.rooms = reply.rooms;
    else if (reply.type === 'standings') this.standings = reply;
    else if (reply.type === 'ratings') this.ratings = reply;
    else if (reply.type === 'overview') this.overview = reply;
    else if (reply.type === 'renamed') this.name = reply.name;
    else if (reply.type === 'left') this.leaveRoom();
    else if (reply.type === 'tournament' && !reply.key) {
      this.tournament = reply.state === 'none' ? undefined : reply;
      this.tournamentAt = now;
    } else if (reply.type === 'welcome') {
      this.self = reply.id;
      this.name = reply.name;
      this.tournament = undefined;
      this.#prediction.forget(); // a new link will never answer the old inputs
      this.#showHint(undefined); // nor withdraw this
      this.outsideBots = reply.bots ?? [];
      // After a restart, the room may have the same name, but every id is new.
      if (!reply.room || reply.token !== this.#token) this.leaveRoom();
      this.#token = reply.token;
    }
  }

  /**
   * Notes an input that we send, and draws it if the server has said what it would do.
   * @param {number} seq
   * @param {string} action
   */
  predict(seq, action) {
    const board = this.ownBoard;
    if (!board || (action === 'hold' && !this.hasHold)) return;
    const { pieces } = board;
    this.#prediction.addInput(seq, action);
    this.#showPrediction();
    if (board.pieces > pieces) this.#showHint(undefined); // it was for the piece before
  }

  /** @param {Hint | undefined} hint */
  #showHint(hint) {
    const board = this.ownBoard;
    if (!board) return;
    board.hint = hint;
    board.version++;
  }

  /** @param {Guide} guide */
  #showGuide(guide) {
    this.guide = guide;
    for (const board of this.boards.values()) board.version++;
  }

  #showPrediction() {
    this.#withdrawPrediction();
    const board = this.ownBoard;
    if (!board) return;
    const { rows, piece, next, hold, hold_used, pieces } = board;
    const told = { rows, piece, next, hold, hold_used, pieces };
    const predicted = this.#prediction.walk(told);
    if (predicted) change(board, { ...predicted, told });
  }

  #withdrawPrediction() {
    const board = this.ownBoard;
    if (board?.told) change(board, { ...board.told, told: null });
  }

  leaveRoom() {
    this.room = this.pace = undefined;
    this.players.clear();
    this.#forgetRound();
  }

  #forgetRound() {
    this.boards = new Map();
    this.#prediction.forget();
    this.result = this.ratings = this.guide = undefined;
    this.figures = {};
    this.tick = 0;
  }

  /** @param {Room} room @param {number} now */
  #takeRoom(room, now) {
    const before = this.room;
    const moved = before?.name !== room.name;
    const changedRound = before?.state !== room.state || before.round !== room.round;
    if (moved || room.state === 'countdown' || (room.state === 'playing' && changedRound)) {
      this.#forgetRound();
    }
    if (changedRound || before?.paused !== room.paused) this.tickAt = now;
    if (room.playback) this.self = room.playback.id; // the board under review gets the main place
    if (room.playback?.piece) this.result = undefined; // it went back, perhaps within one tick
    this.room = room;
    this.roomAt = now;
    this.players = new Map(room.players.map((player) => [player.id, player]));
    this.startsAt = room.starts_in_ms === undefined ? 0 : now + room.starts_in_ms;
    if (room.state === 'countdown') this.#addEmptyBoards(room);
  }

  /** No frame comes during the countdown, so these stand in. @param {Room} room */
  #addEmptyBoards(room) {
    for (const { id, name, team = 0, ready, benched } of room.players) {
      if (ready && !benched)
        this.boards.set(id, { ...emptyBoard(id), name, team, next: room.first_shapes ?? [] });
    }
  }

  /** @param {Frame} frame @param {number} now */
  #takeFrame(frame, now) {
    this.#prediction.takeFrame(frame, this.self);
    if (frame.tick < this.tick) this.result = undefined; // a replay went back
    if (frame.steering?.keys) this.figures = frame.steering;
    this.tick = frame.tick;
    this.tickAt = now;
    this.#withdrawPrediction();
    for (const diff of frame.boards) applyDiff(this.boards, diff, now);
    this.#showPrediction();
    for (const event of frame.events ?? []) noteAttack(this.boards, event, this.self, now);
  }
}
