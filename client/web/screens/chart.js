// The picture of a tournament: its entrants, its trees or its table, and at last its podium.

import { reword, t } from '../language.js';
import { treesOf } from '../model/bracket.js';
import { isLive } from '../model/tournament.js';
import { say, sentence } from '../model/words.js';
import { make, nameTag, table, withVariables } from './dom.js';
/** @import {Spot, Tree} from '../model/bracket.js' */
/** @import {About, Entrant, Match, Tournament} from '../net/protocol.js' */

// In ems, as event.css has them.
const COLUMN = 12;
const ROW = 2.9;
const HEADING = 1.7;
const TABLE_ROW = 2;
const TABLE_WIDTH = 21;
const TIE_BREAK_WIDTH = 3.5;

const PROJECTED_TREE = { slots: 8, columns: 5 };
const PROJECTED_ASPECT = 1.55; // of the chart's card, on a wide screen
const PROJECTED_TABLE_ROWS = 8; // more go in two tables, of up to twice as many each
const NAME_PADDING = 3; // in letters
const CONFETTI = 36;

/**
 * `open` goes to a match's room. A projector has none.
 * @typedef {{about: About, name: string, open?: (match: Match) => void}} Viewer
 */

/**
 * Two names and their wins; a button, while it can be watched.
 * @param {Match} match
 * @param {Viewer} viewer
 */
export function matchCard(match, { about, name: own, open }) {
  const { players, wins, winner, award } = match;
  const hasScore = award ? wins.some(Boolean) : !!(winner || match.room);
  const seats = players.map((name, at) => {
    const won = !!name && name === winner;
    // A no-show or a withdrawal is the loser's doing.
    const isNoted = ['no_show', 'withdrawal', 'double_forfeit'].includes(award ?? '') ? !won : won;
    const note = !!award && isNoted && make('small', {}, sentence(about, `award_${award}`));
    const seat = make(
      'span',
      {},
      nameTag(name ?? ''),
      note,
      make('strong', {}, hasScore && String(wins[at])),
    );
    seat.classList.toggle('won', won);
    seat.classList.toggle('lost', !!(winner || award) && !won);
    seat.classList.toggle('own', name === own);
    return seat;
  });
  const className = isLive(match) ? 'match live' : 'match';
  if (!isLive(match) || !open) return make('div', { className }, ...seats);
  const ariaLabel = players.includes(own)
    ? t('Play {0} against {1}', ...players.map(String))
    : t('Watch {0} against {1}', ...players.map(String));
  return make('button', { className, ariaLabel, onclick: () => open(match) }, ...seats);
}

/** The line from a match to the one that its winner plays. @param {Spot} from @param {Spot} to */
function connector(from, to) {
  return withVariables(make('i', { className: to.row < from.row ? 'up' : 'down' }), {
    column: from.column,
    row: Math.min(from.row, to.row),
    across: to.column - from.column,
    down: Math.abs(to.row - from.row),
  });
}

/** @param {Tree} tree @param {Viewer} viewer */
function drawTree({ stages, rows, spots }, viewer) {
  const headings = stages.map((stage, column) =>
    withVariables(make('h3', {}, reword(stage)), { column }),
  );
  const parts = [...spots.values()].flatMap((spot) => {
    const { match, column, row } = spot;
    const card = withVariables(matchCard(match, viewer), { column, row });
    card.id = `match-${match.id}`;
    const next = spots.get(match.next ?? NaN);
    return next ? [connector(spot, next), card] : [card];
  });
  const tree = make('div', { className: 'tree' }, ...headings, ...parts);
  return withVariables(tree, { columns: stages.length, rows });
}

/**
 * A projector scales what it is given here to fit.
 * @param {number} wide
 * @param {number} high
 * @param {Node[]} parts
 */
const sized = (wide, high, parts) =>
  withVariables(make('div', { className: 'sized' }, ...parts), { wide, high });

/** A projector has the trees side by side, if that makes them larger. @param {Tournament} tournament @param {Viewer} viewer */
function bracket({ matches }, viewer) {
  const trees = treesOf(
    matches.filter(({ column }) => column),
    viewer.open ? undefined : PROJECTED_TREE,
  );
  const widths = trees.map(({ stages }) => COLUMN * stages.length);
  const heights = trees.map(({ rows }) => HEADING + ROW * rows);
  const sum = (/** @type {number[]} */ values) => values.reduce((a, b) => a + b);
  const stacked = [Math.max(...widths), sum(heights)];
  const abreast = [sum(widths), Math.max(...heights)];
  const bulk = (/** @type {number[]} */ [wide, high]) => Math.max(wide / PROJECTED_ASPECT, high);
  const isAbreast = !viewer.open && bulk(abreast) < bulk(stacked);
  const [wide, high] = isAbreast ? abreast : stacked;
  const picture = sized(
    wide,
    high,
    trees.map((tree) => drawTree(tree, viewer)),
  );
  picture.classList.toggle('abreast', isAbreast);
  return picture;
}

/** @param {About} about @param {Entrant} entrant */
function entrantCell(about, { name, withdrawn, absent }) {
  const why =
    withdrawn && make('small', {}, sentence(about, absent ? 'entrant_absent' : 'entrant_left'));
  return make('span', { className: 'entrant' }, nameTag(name), why);
}

/** Such as "B2", for the second in group B. @param {Entrant} entrant */
function groupTag({ group = 0, group_place: place }) {
  const letter = (/** @type {number} */ number) => String.fromCharCode(65 + (number % 26));
  return group
    ? `${group > 26 ? letter(Math.floor((group - 1) / 26) - 1) : ''}${letter(group - 1)}${place}`
    : '';
}

/** @param {Tournament} tournament @param {Viewer} viewer */
function pointsTable({ entrants, tie_breaks: tieBreaks = [] }, viewer) {
  const rows = entrants.map((entrant, at) => {
    const { place, wins = 0, losses = 0, points = 0, tie_breaks: ties = [] } = entrant;
    const figures = [wins, losses, points, ...tieBreaks.map((_, tie) => ties[tie] ?? 0)];
    return {
      cells: [
        [place, groupTag(entrant)].filter(Boolean).join(' · ') || String(at + 1),
        entrantCell(viewer.about, entrant),
        ...figures.map(String),
      ],
      marked: entrant.name === viewer.name,
    };
  });
  const headings = [
    '#',
    t('Name'),
    t('Won'),
    t('Lost'),
    t('Points'),
    ...tieBreaks.map((it) => say(viewer.about, it)),
  ];
  const isSplit = !viewer.open && rows.length > PROJECTED_TABLE_ROWS;
  const half = Math.min(Math.ceil(rows.length / 2), 2 * PROJECTED_TABLE_ROWS);
  const parts = isSplit ? [rows.slice(0, half), rows.slice(half, 2 * half)] : [rows];
  const tables = make(
    'div',
    { className: 'tables' },
    ...parts.map((part) => table(headings, part)),
  );
  const width = TABLE_WIDTH + TIE_BREAK_WIDTH * tieBreaks.length;
  return sized(width * parts.length, TABLE_ROW * (parts[0].length + 1.5), [tables]);
}

/** @param {Tournament} tournament @param {Viewer} viewer */
function entryList({ entrants }, viewer) {
  if (entrants.length === 0) return make('p', { className: 'quiet' }, t('Nobody has entered yet.'));
  const items = entrants.map(({ name }) =>
    make('li', { className: name === viewer.name ? 'own' : '' }, make('bdi', {}, name)),
  );
  const list = make('ul', { className: 'entrants', ariaLabel: t('Entrants') }, ...items);
  const letters = entrants.reduce((sum, { name }) => sum + name.length + NAME_PADDING, 0);
  return withVariables(list, { side: Math.sqrt(letters) });
}

/** @param {Tournament} tournament @param {Viewer} viewer */
export function chart(tournament, viewer) {
  if (tournament.state === 'open') return entryList(tournament, viewer);
  const hasTree = tournament.matches.some(({ column, players }) => column && players.some(Boolean));
  if (!hasTree) return pointsTable(tournament, viewer);
  const tree = bracket(tournament, viewer);
  const hasGroups = viewer.open && tournament.entrants.some(({ group }) => group);
  return hasGroups
    ? make(
        'div',
        {},
        make('div', { className: 'scroll', tabIndex: 0 }, tree),
        pointsTable(tournament, viewer),
      )
    : tree;
}

/** Its longest word sets its size, so that none is broken. @param {Entrant} entrant */
function podiumName({ name }) {
  const letters = Math.max(...name.split(' ').map((word) => word.length));
  return withVariables(make('bdi', {}, name), { letters });
}

/** Places may be shared, and the next one is then empty. @param {Tournament} tournament */
export function podium({ entrants }) {
  const steps = [1, 2, 3].map((place) => {
    const names = entrants.filter((it) => it.place === place).map(podiumName);
    const step = make('div', { className: 'step' }, String(place));
    return names.length > 0 && make('div', { className: `place-${place}` }, ...names, step);
  });
  const confetti = Array.from({ length: CONFETTI }, (_, at) =>
    withVariables(make('i'), { across: at / CONFETTI, chance: Math.random() }),
  );
  return [...confetti, ...steps];
}
