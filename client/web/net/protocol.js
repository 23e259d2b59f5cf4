// The shapes of what the server sends, for the type checker. docs/protocol.md gives the meanings.

/**
 * @typedef {object} About
 * @property {string} server
 * @property {string} version
 * @property {boolean} locked
 * @property {Invitation[]} invitations
 * @property {Setting[]} settings
 * @property {Record<string, Mode | undefined>} modes
 * @property {Record<string, Preset | undefined>} rules
 * @property {Record<string, [number, number][] | undefined>} shapes
 * @property {Record<string, string[] | undefined>} sentences
 * @property {Record<string, string>} lessons
 * @property {number} bot_levels
 *
 * @typedef {{reason?: string, args?: string[], english_args?: number, message: string}} Phrase
 * @typedef {{url: string, address: string, ssh?: string, qr: string[]}} Invitation
 * @typedef {{battle: boolean, ranked_by_time: boolean, goal_lines: number,
 *   goal_ticks: number, digs?: boolean, party?: boolean, has_boss?: boolean, practice?: boolean,
 *   goals?: number[], settings?: string[]}} Mode
 * @typedef {{name: string, label: string, type: string, choices?: string[], min: number,
 *   max: number, step: number, house_rule?: boolean}} Setting
 * @typedef {{fixed: string[]} & Record<string, SettingValue>} Preset
 * @typedef {string | number | boolean | null} SettingValue
 * @typedef {{rules: string, mode: string, first_to: number, teams: number, sudden_death: number,
 *   gravity: boolean, goal?: number, seconds?: number} & Record<string, SettingValue>} Settings
 * @typedef {'player' | 'spectator'} Role
 * @typedef {{id: number, name: string, ready: boolean, connected: boolean, wins: number,
 *   status: string, lagging?: boolean, bot?: boolean, team?: number, handicap?: number,
 *   help?: number, benched?: boolean, wait_ms?: number, program?: string, pace?: number}} Player
 * @typedef {{type: 'room', name: string, cause?: string, state: string, owner: number | null, settings: Settings,
 *   spectators: number, players: Player[], starts_in_ms?: number, round?: number,
 *   watchers?: {id: number, name: string}[], first_shapes?: string[], locked?: boolean,
 *   paused?: boolean, held?: boolean, match?: number, stage?: string,
 *   status?: Status, unrated?: Phrase, aim?: Phrase,
 *   rated?: boolean, seeking?: boolean, playback?: Playback}} Room
 * @typedef {{watcher?: Phrase, player?: Phrase, owner?: Phrase, unready?: Phrase,
 *   ms?: number}} Status
 * @typedef {{speed: number, ticks: number, id: number, pieces?: number, faulty?: number,
 *   marks?: number[], piece?: number, presses?: number, fewest?: number,
 *   keys?: string[]}} Playback
 * @typedef {{keys?: number, finesse_faults?: number, quads?: number, t_spins?: number,
 *   longest_combo?: number, splits?: number[]}} Figures
 * @typedef {{type: 'pace', best: Best, splits?: number[]}} Pace
 * @typedef {{shape: string, x: number, y: number, ghost: number}} Piece
 * @typedef {{name: string, team: number, piece: Piece | null, next: string[],
 *   hold: string | null, hold_used: boolean, pending: number, ripe: number, score: number,
 *   lines: number, level: number, pieces: number, attack: number, knockouts: number,
 *   alive: boolean, place: number, ended: number, target: number | null,
 *   target_mode: string, garbage_left?: number, charge?: number, help: number,
 *   team_score: number, health: number, health_max: number, rescuer: number, surprise: string,
 *   resting: boolean}} BoardFields
 * @typedef {Partial<BoardFields> & {id: number, full?: boolean, rows?: [number, string][]}} Diff
 * @typedef {{event: 'clear', id: number, lines: number, spin: string, b2b: boolean, combo: number,
 *   all_clear: boolean, b2b_count?: number, cleared?: number, piece?: string}} Clear
 * @typedef {Clear | {event: 'attack', from: number, to: number, rows: number}
 *   | {event: 'garbage', id: number, rows: number} | {event: 'wipe', id: number, by?: number}
 *   | {event: 'out', id: number, by: number | null, forfeit?: boolean}} GameEvent
 * @typedef {{type: 'frame', tick: number, ack?: number, boards: Diff[],
 *   events?: GameEvent[], steering?: Steering, side?: boolean}} Frame
 * @typedef {{depth: number, poses: unknown, landings?: unknown}} WireMoves
 * @typedef {Record<'tables' | 'clears' | 'own' | 'hold' | 'next' | 'next_hold', unknown>} WireForecast
 * @typedef {{moves?: WireMoves, forecast?: WireForecast, confirm?: boolean, locked?: boolean,
 *   discarded?: number} & Figures} Steering
 * @typedef {{id: number, name: string, place: number, score: number, lines: number,
 *   pieces: number, attack: number, knockouts?: number, ticks?: number, won?: boolean,
 *   finished?: boolean, forfeit?: boolean, received?: number, dug?: number,
 *   heights?: number[], attacks?: number[], praise?: string, praise_value?: number} & Figures} Placing
 * @typedef {{type: 'result', reason: string, winners: number[], series_over: boolean,
 *   ticks: number, ranking: Placing[], replay?: string,
 *   verdict: {watcher: Phrase, winner?: Phrase, loser?: Phrase, forfeiter?: Phrase}}} Result
 * @typedef {{name: string, state?: string, rules?: string, mode?: string, players: number,
 *   max_players?: number, spectators: number, locked?: boolean, scores?: Score[], first_to?: number, match?: number,
 *   stage?: string, held?: boolean}} ListedRoom
 * @typedef {{name: string, wins: number}} Score
 * @typedef {{room: ListedRoom, boards?: Diff[], winner?: string, status?: Phrase,
 *   seconds?: number}} LiveRoom
 * @typedef {{type: 'overview', rooms: LiveRoom[], room_total: number, featured?: string,
 *   scene?: string, chat_hidden?: boolean}} Overview
 * @typedef {{name: string, points?: number, place?: number, wins?: number, losses?: number,
 *   withdrawn?: boolean, absent?: boolean, tie_breaks?: number[], match?: number,
 *   group?: number, group_place?: number, outlook?: Phrase}} Entrant
 * @typedef {{id: number, bracket: string, round: number, number: number, stage: string,
 *   players: (string | null)[], wins: number[], winner?: string, room?: string, next?: number,
 *   award?: string, tree?: string, column?: number, slots?: number, first_to?: number,
 *   replays?: string[]}} Match
 * @typedef {{type: 'tournament', name: string, format: string, state: string, settings: Settings,
 *   entrants: Entrant[], matches: Match[], ends_in_ms?: number, format_name: Phrase,
 *   up_next?: Match[], champion?: string, outlook: Phrase, takes_entries?: boolean,
 *   held?: boolean, tie_breaks?: Phrase[], key?: string, match_total?: number}} Tournament
 * @typedef {{id: number, kind: string, label?: string, value?: string, help?: string,
 *   asks?: string}} FormRow
 * @typedef {{type: 'form', depth: number, title: string, warning?: string, rows: FormRow[],
 *   serial?: number, sequel?: string}} Form
 * @typedef {{type: 'ratings', round: number,
 *   players: {id: number, rating: number, change: number}[]}} Ratings
 * @typedef {{name: string, rules: string, mode: string, goal?: number, score: number,
 *   ticks: number}} Best
 * @typedef {{run: number, ended?: string, result: number, best: boolean, pieces: number,
 *   ticks: number, keys: number, finesse_faults: number, quads: number, t_spins: number,
 *   longest_combo: number}} Run
 * @typedef {{rules: string, mode: string, goal?: number, unranked?: boolean, measure: string,
 *   runs: number, best: number, average: number, since?: string,
 *   points: {run: number, result: number, best: number}[], recent: Run[]}} GameHistory
 * @typedef {{type: 'history', name: string, games: GameHistory[]}} History
 * @typedef {{type: 'standings', bests: Best[], goal_bests?: Best[],
 *   players: {name: string, rating: number,
 *   rounds: number, wins: number, pps_x100: number, apm_x10: number}[],
 *   tonight?: {name: string, rounds: number, wins: number, change: number}[],
 *   tournaments?: PastTournament[], season?: Season}} Standings
 * @typedef {{name: string, format: string, ended: string, winner: string, entrants: number,
 *   key?: string}} PastTournament
 * @typedef {{name: string, table?: {name: string, points: number, events: number,
 *   titles: number}[]}} Season
 * @typedef {{name: string, started: string, room: string, rules: string, mode: string,
 *   goal?: number, players: number, ticks: number, scores?: Score[]}} ListedReplay
 * @typedef {{type: 'welcome', id: number, name: string, token: string, room?: string,
 *   bots?: string[], organiser?: boolean, claim?: string}} Welcome
 * @typedef {{type: 'error', code: string, fatal: boolean, request?: string} & Phrase} Refusal
 * @typedef {{type: 'hint', cells?: {x: number, y: number}[], spin: string, hold: boolean,
 *   keys?: string[]}} Hint
 * @typedef {{type: 'guide', id: number, title: Phrase, text?: Phrase, notes?: Phrase[],
 *   outline?: string[], page?: number, pages?: number, mistakes?: number, puzzle?: boolean}} Guide
 * @typedef {Welcome | Room | Frame | Result | Standings | Refusal | Overview | Tournament | Ratings
 *   | Pace | {type: 'left', reason: string} | {type: 'chat', name: string, text: string}
 *   | {type: 'pong', id: number} | {type: 'rooms', rooms: ListedRoom[]}
 *   | Hint | Guide | {type: 'fumen', data: string, cropped?: boolean}
 *   | History | {type: 'best', news: Phrase} | {type: 'announcement', text: string}
 *   | Form | {type: 'renamed', name: string} | {type: 'sign_in', key?: string}
 *   | {type: 'replays', replays: ListedReplay[]} | {type: 'tournaments', tournaments: PastTournament[]}
 *   | ({type: 'notice', next?: Phrase} & Phrase) | ({type: 'news'} & Phrase)} Reply
 * @typedef {{type: string} & Record<string, unknown>} Request
 */

export const PROTOCOL = 2;
export const TICKS_PER_SECOND = 60;
export const COLUMNS = 10;
export const FIELD_ROWS = 40;
export const VISIBLE_ROWS = 20;
export const ALL_LIVE_BOARDS_MAX = 16;
export const WATCHED_BOARDS_MAX = 32;
export const SPLITS = 10;
export const DEFAULT_ROOM = 'main';

/** The server has sent something that cannot be true. It ends the session. */
export class MalformedMessage extends Error {}
