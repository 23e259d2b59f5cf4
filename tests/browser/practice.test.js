// Practice in the page: a pasted board, hints, undo and copying.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { decoder, encoder, Field } from 'tetris-fumen';
import {
  enter,
  hasPiece,
  inPage,
  launch,
  openPage,
  PHONE,
  press,
  sees,
} from './support/browser.js';
import { startServer } from './support/server.js';
import { until } from './support/wait.js';

const browser = await launch({ after });

const fumenOf = (rows, comment) => encoder.encode([{ field: Field.create(rows), comment }]);
const GAP = fumenOf('XXXXXX____', '#Q=[](I)OT');

const ownBoard = (page) => inPage(page, ({ app }) => app.model.ownBoard);
const hasLowestRow = (page, row) => until(async () => (await ownBoard(page))?.rows[0] === row);

async function openSetup(t, device) {
  const page = await openPage(t, browser, (await startServer(t)).port, device);
  await enter(page, 'ada', 'Practise');
  return page;
}

async function start(page, fumen) {
  await page.getByLabel('a fumen to start from').fill(fumen);
  await press(page, 'Start practice');
}

/** Whether the canvas is bright where a hint's ring crosses a cell of the lowest row. */
const hasRing = (page, x) =>
  inPage(
    page,
    ({ game }, x) => {
      const [{ left, top, cell }] = game.stage.slots;
      const pen = document.getElementById('boards').getContext('2d');
      return pen.getImageData(left + (x + 0.75) * cell, top + 19.5 * cell, 1, 1).data[0] > 150;
    },
    x,
  );

test('practice starts from a wrapped link, and its keys hint, undo and copy', async (t) => {
  const page = await openSetup(t);
  await start(page, `https://fumen.zui.jp/?${GAP.slice(0, 20)}?\r\n${GAP.slice(20)}\n`);
  await hasLowestRow(page, 'GGGGGG....');
  await sees(page, 'turn back');
  assert.equal(await hasRing(page, 9), false);
  await page.keyboard.press('KeyH');
  await until(() => hasRing(page, 9));
  await page.keyboard.press('Period');
  await page.keyboard.press('Space');
  await hasLowestRow(page, '..........');
  await until(async () => !(await hasRing(page, 9)));
  await page.keyboard.press('KeyU');
  await hasLowestRow(page, 'GGGGGG....');

  await page.keyboard.press('KeyY');
  await sees(page, 'Copied.');
  const [copied] = decoder.decode(await page.locator('#fumen-text').inputValue());
  assert.equal(copied.field.str({ garbage: false }), 'XXXXXX____');
  assert.match(copied.comment, /^#Q=\[\]\(I\)OT/);

  const isPaused = () => inPage(page, ({ app }) => app.model.room.paused);
  await until(isPaused);
  await page.keyboard.press('Escape');
  await until(async () => !(await isPaused()));
  await page.keyboard.press('Space');
  await until(async () => (await ownBoard(page)).pieces === 1);
  await page.keyboard.press('Control+KeyV');
  await press(page, 'Start practice');
  await until(async () => (await ownBoard(page))?.pieces === 0);
  await hasLowestRow(page, 'GGGGGG....');
});

test('practice on a phone has buttons, and a refused board leaves the game as it was', async (t) => {
  const page = await openSetup(t, PHONE);
  await start(page, GAP);
  await hasPiece(page);
  await page.getByRole('button', { name: 'Hint' }).tap();
  await until(() => hasRing(page, 9));
  await page.getByRole('button', { name: 'Drop', exact: true }).tap();
  await until(async () => (await ownBoard(page)).pieces === 1);

  await page.getByRole('button', { name: 'Board', exact: true }).tap();
  for (const [fumen, cause] of [
    [GAP.slice(0, 20), 'The fumen is broken on page 1'],
    ['v105@7eAA4G', 'has version'],
    [fumenOf('XXXXXXXXX_'.repeat(23)), 'no room for a piece'],
    [GAP + 'A'.repeat(5000), 'too long'],
  ]) {
    await start(page, fumen);
    await sees(page, cause);
  }
  await press(page, 'Close');
  await page.getByRole('button', { name: 'Undo' }).tap();
  await until(async () => (await ownBoard(page)).pieces === 0);
  assert.equal(page.sockets, 1);

  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Leave', exact: true }).waitFor();
});

test('practice goes on after a top-out, and says why the board is empty', async (t) => {
  const page = await openSetup(t);
  await start(page, fumenOf('_XXXXXXXXX'.repeat(19), '#Q=[](O)OO'));
  await hasPiece(page);
  await page.keyboard.press('Space');
  await sees(page, 'Topped out');
  await hasLowestRow(page, '..........');
});

test('a board that is drawn is played, with its letters to build', async (t) => {
  const page = await openSetup(t);
  await page.getByText('Or draw a board').click();
  const cells = page.locator('#editor-cells');
  const { width, height } = await cells.boundingBox();
  for (let x = 0; x < 10; x++) {
    await page.getByLabel('What to draw').selectOption(x < 4 ? 'I' : 'G');
    await cells.click({ position: { x: ((x + 0.5) * width) / 10, y: height - 5 } });
  }
  assert.equal(await page.locator('#practice-board').inputValue(), 'IIIIGGGGGG');
  await press(page, 'Start practice');
  await sees(page, 'Pieces to go: 1');
  await hasLowestRow(page, '....GGGGGG');
  await page.keyboard.press('Digit0');
  await until(() => hasRing(page, 0));
  await page.keyboard.press('Comma');
  await page.keyboard.press('Space');
  await sees(page, 'You built it!');
});

test('a lesson has its buttons at once, and its keys turn the pages both ways', async (t) => {
  const page = await openSetup(t);
  await page.getByLabel('A lesson').selectOption('dt-cannon');
  await press(page, 'Start practice');
  await page.locator('#guide-next').waitFor();
  for (const [key, number] of [
    ['BracketRight', 2],
    ['BracketRight', 3],
    ['BracketLeft', 2],
  ]) {
    await hasPiece(page);
    await page.keyboard.press(key);
    await sees(page, `Page ${number} of 3`);
  }
});
