// The dialog that starts a practice game. Each game gets a new room of its own, so a board that the
// server refuses changes nothing.

import { t } from '../language.js';
import { fumenProblem, QUEUE_TEXT_MAX, unwrap } from '../model/fumen.js';
import { say, sentence } from '../model/words.js';
import { boardEditor } from './board-editor.js';
import { find, isOpen, onSubmit, openDialog, setText, show } from './dom.js';
/** @import {App, Part} from '../app.js' */

const ROOM_NAMES = 36 ** 6;

/** @param {App} app @returns {Part} */
export function practiceSetup(app) {
  const { model, session, controls } = app;
  const board = find('practice-board', HTMLTextAreaElement);
  const lesson = find('practice-lesson', HTMLSelectElement);
  const queue = find('practice-queue', HTMLInputElement);
  const gravity = find('practice-gravity', HTMLSelectElement);
  const rules = find('practice-rules', HTMLSelectElement);
  const mode = Object.keys(model.about.modes).find((name) => model.about.modes[name]?.practice);
  const levels = model.about.settings.find(({ name }) => name === 'level')?.max ?? 0;
  /** The room that we have asked for, until we are in it. */
  let wanted = '';

  queue.maxLength = QUEUE_TEXT_MAX;
  for (let level = 0; level <= levels; level++)
    gravity.add(new Option(level ? t('level {0}', level) : t('off'), String(level)));
  for (const name of Object.keys(model.about.rules)) rules.add(new Option(t(name), name));
  lesson.add(new Option(t('none'), ''));
  for (const [name, reason] of Object.entries(model.about.lessons))
    lesson.add(new Option(sentence(model.about, reason), name));

  const drawEditor = boardEditor(board);
  const followBoard = () => {
    lesson.value = Object.hasOwn(model.about.lessons, board.value) ? board.value : '';
    drawEditor();
  };
  board.oninput = followBoard;
  lesson.onchange = () => {
    board.value = lesson.value;
    followBoard();
  };

  app.practise = (settings) => {
    wanted = `practice ${Math.floor(Math.random() * ROOM_NAMES).toString(36)}`;
    session.join(wanted, 'player', '', settings);
  };

  const practisesAlone = () => !!model.mode.practice && model.isAlone;
  const isOnOffer = () =>
    !app.isProjector && !app.side && !model.inMatch && (!model.isPlaying || practisesAlone());

  const open = () => {
    controls.releaseAll();
    setText('practice-problem', '');
    openDialog('practice-setup');
    board.select();
    followBoard();
  };
  controls.commands.practise = () => isOnOffer() && open();
  controls.commands.set_up = () => practisesAlone() && isOnOffer() && open();

  document.addEventListener('paste', (event) => {
    const { clipboardData, target } = event;
    const isTaken = target instanceof Element && target.closest('input, dialog[open]');
    if (isTaken || !practisesAlone() || !isOnOffer()) return;
    event.preventDefault();
    open();
    board.value = clipboardData?.getData('text') ?? '';
    followBoard();
  });
  // Enter plays, as a line break means nothing in a fumen.
  board.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    board.form?.requestSubmit();
  });

  onSubmit('practice-form', () => {
    const fumen = unwrap(board.value);
    const problem = fumenProblem(fumen, model.about);
    const level = Number(gravity.value);
    setText('practice-problem', problem);
    if (problem) return;
    app.practise?.({
      mode,
      rules: rules.value,
      gravity: level > 0,
      level: level || undefined,
      board: fumen || undefined,
      queue: queue.value.trim() || undefined,
    });
  });

  return {
    enter() {
      if (app.cameToPractise && app.screen !== 'start') open();
      if (app.screen !== 'start') app.cameToPractise = false;
    },
    take(reply) {
      if (reply.type === 'room' && reply.name === wanted) {
        wanted = '';
        session.send({ type: 'ready', ready: true, quick: true });
      } else if (reply.type === 'error' && isOpen('practice-setup')) {
        setText('practice-problem', say(model.about, reply));
      }
    },
    render: () => show('menu-practise', isOnOffer()),
  };
}
