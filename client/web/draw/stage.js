import { Interest, interestOf } from '../model/lineup.js';
import { ALL_LIVE_BOARDS_MAX, WATCHED_BOARDS_MAX } from '../net/protocol.js';
import { drawBoard, statusOf } from './board.js';
import { Effects } from './effects.js';
import { layOut, layOutTeams } from './layout.js';
import { penOf, Tiles } from './tiles.js';
/** @import {App} from '../app.js' */
/** @import {Board} from '../model/boards.js' */
/** @import {Frame} from '../net/protocol.js' */
/** @import {Slot} from './layout.js' */

const LIVE_BOARDS = 8; // asked for in a large round; a projector asks for all that it may
const FIGURES_TICKS = 30; // how often rates are redrawn on a board that has not changed
const STOPWATCH_TICKS = 4; // the same for the main board of a race, which shows hundredths
// Summaries arrive all at once, and are spread over a few frames so that none of those runs long.
const SUMMARIES_A_FRAME = 25;
const NARROW = 700; // CSS pixels, under which a guide's board is shown alone
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/**
 * What it needs of the page.
 * @typedef {Pick<App, 'steered' | 'lineup' | 'preferences' | 'isProjector'>
 *   & {session: Pick<App['session'], 'send'>}} Viewer
 */

/** The canvas of boards. Each animation frame repaints those that changed. */
export class Stage {
  /** Slot i shows `lineup.order[i]`. @type {Slot[]} */
  slots = [];
  #equal = false;
  #layoutKey = '';
  /** What each slot was last painted from. @type {{board: Board, key: string}[]} */
  #painted = [];
  #summariesLeft = 0;
  #watched = '';
  #scale = 1;
  #tiles = new Tiles(false);
  #app;
  #pen;
  #effects;

  /** @param {Viewer} app @param {HTMLCanvasElement} canvas @param {HTMLCanvasElement} overlay */
  constructor(app, canvas, overlay) {
    this.#app = app;
    this.#pen = penOf(canvas);
    this.#effects = new Effects(overlay);
    new ResizeObserver(([{ contentRect }]) => {
      this.#scale = devicePixelRatio;
      canvas.width = overlay.width = Math.round(contentRect.width * this.#scale);
      canvas.height = overlay.height = Math.round(contentRect.height * this.#scale);
      this.#layoutKey = '';
      this.draw(performance.now());
    }).observe(canvas);
  }

  /** Makes the next frame paint every board. */
  repaint() {
    this.#painted = [];
  }

  /** Makes the next frame say which boards we want live, as a new link or room does not know. */
  forgetWatched() {
    this.#watched = '';
  }

  /** Starts the effects for a frame's news. @param {Pick<Frame, 'events' | 'steering'>} frame */
  show({ events = [], steering }) {
    const { lineup, steered: model, preferences } = this.#app;
    const slotOf = (/** @type {number | null} */ id) =>
      this.slots[lineup.order.findIndex((board) => board.id === id)];
    this.#effects.moving = preferences.effects && !reducedMotion.matches;
    for (const event of events) this.#effects.show(event, slotOf, model.self);
    if (steering?.discarded) this.#effects.showTooLate(slotOf(model.self));
  }

  /** @param {number} clientX @param {number} clientY @returns {Board | undefined} */
  boardAt(clientX, clientY) {
    const corner = this.#pen.canvas.getBoundingClientRect();
    const [x, y] = [(clientX - corner.x) * this.#scale, (clientY - corner.y) * this.#scale];
    const hit = (/** @type {Slot} */ slot) =>
      x >= slot.x && x < slot.x + slot.width && y >= slot.y && y < slot.y + slot.height;
    return this.#app.lineup.order[this.slots.findIndex(hit)];
  }

  /** @param {number} now */
  draw(now) {
    const { steered: model, lineup, preferences } = this.#app;
    if (this.#pen.canvas.width === 0) return;
    if (this.#tiles.colorblind !== preferences.colorblind)
      this.#tiles = new Tiles(preferences.colorblind);
    if (lineup.seat(model.boards, now)) this.#layoutKey = '';
    const isCramped = !!model.guide && this.#pen.canvas.width < NARROW * this.#scale;
    this.#layOut(Math.min(lineup.worthShowing(!!model.ownBoard, now), isCramped ? 1 : Infinity));
    if (this.slots.length > 0 && (model.ownBoard || !this.#equal))
      lineup.arrange(model, this.slots.length, now);
    this.#summariesLeft = SUMMARIES_A_FRAME;
    this.slots.forEach((slot, at) => this.#drawSlot(slot, at, now));
    this.#effects.draw(now);
    if (model.boards.size > ALL_LIVE_BOARDS_MAX) this.#watch(now);
  }

  /** @param {number} count */
  #layOut(count) {
    const { canvas } = this.#pen;
    const { steered: model, lineup } = this.#app;
    const playing = !!model.ownBoard;
    const key = `${count} ${playing} ${lineup.picked > 0}`;
    if (key === this.#layoutKey) return;
    this.#layoutKey = key;
    const teams = lineup.gather(count, model.ownBoard);
    const byTeam = count > 2 && teams.length > 0 && !playing && !lineup.picked;
    const layout =
      (byTeam && layOutTeams(teams, canvas, this.#scale)) ||
      (count ? layOut(count, playing, canvas, this.#scale) : { slots: [], equal: true });
    this.slots = layout.slots;
    this.#equal = layout.equal;
    this.#pen.clearRect(0, 0, canvas.width, canvas.height);
    this.#effects.clear();
    this.repaint();
  }

  /** @param {Slot} slot @param {number} at @param {number} now */
  #drawSlot(slot, at, now) {
    const { steered: model, lineup, preferences } = this.#app;
    const board = lineup.order[at];
    const interest = model.boards.size > 2 ? interestOf(model, board, now) : Interest.IN_PLAY;
    const ticks = model.ticksAt(now);
    const period = at === 0 && model.mode.ranked_by_time ? STOPWATCH_TICKS : FIGURES_TICKS;
    const isStill = model.room?.paused || model.room?.state !== 'playing';
    const step = isStill ? `${ticks} ${model.pace?.best.ticks}` : Math.floor(ticks / period);
    const age = slot.style === 'bare' ? 0 : step;
    const { ghost, colorblind } = preferences;
    const wins = model.players.get(board.id)?.wins;
    const key = [
      board.version,
      interest,
      age,
      statusOf(model, board),
      wins,
      ghost,
      colorblind,
    ].join();
    if (this.#painted[at]?.board === board) {
      if (this.#painted[at].key === key) return;
      if (!board.piece && this.#summariesLeft-- <= 0) return;
    }
    this.#painted[at] = { board, key };
    drawBoard({ pen: this.#pen, tiles: this.#tiles, model, board, slot, ghost, interest, ticks });
  }

  /** Asks for the boards on show that matter most to be sent live. @param {number} now */
  #watch(now) {
    const { steered: model, lineup, session, isProjector } = this.#app;
    const [main, ...rest] = lineup.order.slice(0, this.slots.length);
    rest.sort((a, b) => interestOf(model, b, now) - interestOf(model, a, now));
    const boards = [main, ...rest]
      .map((board) => board.id)
      .filter((id) => id !== model.self)
      .slice(0, isProjector ? WATCHED_BOARDS_MAX : LIVE_BOARDS)
      .sort((a, b) => a - b);
    if (String(boards) === this.#watched) return;
    this.#watched = String(boards);
    session.send({ type: 'watch', boards });
  }
}
