// A race's figures, and the way from its result to a review and on to practice.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import {
  enter,
  hasPiece,
  inPage,
  launch,
  openPage,
  paintedRows,
  PHONE,
  press,
  sees,
  STILL,
} from './support/browser.js';
import { playUntil } from './support/player.js';
import { Client, startServer } from './support/server.js';
import { until } from './support/wait.js';

const browser = await launch({ after });

async function startRace(t, settings, device) {
  const { port } = await startServer(t);
  const fan = await Client.join(t, port, 'fan', { role: 'spectator', settings });
  const page = await openPage(t, browser, port, device);
  await enter(page, 'ada');
  await press(page, 'I’m ready');
  await hasPiece(page);
  await until(() => fan.boards.ada);
  return { port, fan, page };
}

/** The second piece has two presses too many. */
async function loseWithAFault(t, device) {
  const { fan, page } = await startRace(t, { ...STILL, mode: 'sprint' }, device);
  for (const key of ['Space', 'ArrowLeft', 'ArrowRight']) await page.keyboard.press(key);
  while (!fan.last('result')) await page.keyboard.press('Space');
  await sees(page, 'Finesse faults');
  return { fan, page };
}

test('one key reviews a result, and play goes on from its fault in the same seat', async (t) => {
  const { fan, page } = await loseWithAFault(t);
  assert.match(await page.locator('#figures').textContent(), /Finesse faults2Quads0/);
  await page.keyboard.press('v');
  await sees(page, 'with a finesse fault');
  await page.keyboard.press('m');
  await sees(page, '2 presses, fewest 0');
  await sees(page, 'Fault at 2');
  await page.keyboard.press('b');
  await sees(page, 'Piece 1 of');
  await page.keyboard.press('n');
  await sees(page, 'Fault at 2');
  const position = () =>
    inPage(page, ({ app }) => {
      const { rows, piece, next } = app.side?.ownBoard ?? {};
      return String([rows, piece?.shape, next]);
    });
  const reviewed = await until(async () => /^\.*[A-Z]/.test(await position()) && position());

  await page.keyboard.press('p');
  await sees(page, 'Practising');
  await until(async () => (await position()) === reviewed);
  await page.keyboard.press('Period');
  await page.keyboard.press('Space');
  await until(async () => (await paintedRows(page, 'ada', 2))[1]?.endsWith('#'));
  await page.keyboard.press('u');
  await until(async () => (await position()) === reviewed);
  await page.keyboard.press('h');
  await until(() => inPage(page, ({ app }) => app.side?.ownBoard?.hint?.cells?.length === 4));
  await page.keyboard.press('Space');
  await until(async () => (await position()) !== reviewed);
  await page.keyboard.press('r');
  await until(async () => (await position()) === reviewed);
  await page.keyboard.press('Escape');
  await sees(page, 'Finesse faults');
  assert.ok(fan.player('ada').connected);
});

test('a phone reviews by its buttons, and the next round takes over', async (t) => {
  const { page } = await loseWithAFault(t, PHONE);
  await press(page, 'Review');
  await press(page, 'Next fault');
  await sees(page, 'Fault at 2');
  assert.equal(await page.locator('#review-marks i').count(), 1);
  await press(page, 'I’m ready');
  await page.locator('#review').waitFor({ state: 'hidden' });
  await page.getByLabel('Drop', { exact: true }).waitFor();
});

test('a race shows what is left, and then its pace against the best', async (t) => {
  const { port, fan, page } = await startRace(t, { mode: 'sprint', goal: 20 });
  await page.evaluate(() => {
    const pen = document.getElementById('boards').getContext('2d');
    window.written = [];
    pen.fillText = (text) => window.written.push(text);
  });
  const wrote = (pattern) =>
    page.evaluate((source) => new RegExp(source).test(window.written.join(' ')), pattern.source);
  const act = (action) => inPage(page, ({ app }, it) => app.controls.act(it), action);
  const play = (done) => playUntil({ board: fan.boards.ada, port, act }, done);
  await until(() => wrote(/20 LEFT 0:\d\d\.\d\d TIME/));
  await play(() => fan.boards.ada.lines >= 20);
  await until(() => fan.last('best'));
  await sees(page, 'Splits');
  assert.equal(await page.locator('#figures li').count(), 10);

  await press(page, 'Play again');
  await until(() => wrote(/TIME 0:\d\d\.\d\d BEST/));
  await until(() => fan.boards.ada.lines === 0 && fan.boards.ada.piece);
  await play(() => fan.boards.ada.lines >= 2);
  await until(() => wrote(/[+−]\d+\.\d\d PACE/));
});

test('a fault names the keys that would have done', async (t) => {
  const { fan, page } = await startRace(t, { ...STILL, mode: 'sprint' });
  for (const key of ['ArrowLeft', 'ArrowRight', 'ArrowLeft']) await page.keyboard.press(key);
  while (!fan.last('result')) await page.keyboard.press('Space');
  await press(page, 'Review');
  await press(page, 'Next fault');
  await sees(page, '3 presses, fewest 1 (left)');
});

test('one key analyses a result, and its mistakes are puzzles', async (t) => {
  const { page } = await loseWithAFault(t);
  await page.keyboard.press('a');
  await sees(page, 'Mistake 1 of');
  await page.keyboard.press('a');
  await sees(page, 'Mistake 2 of');
  await page.keyboard.press('t');
  await sees(page, 'Try it again: 1 of');
  await page.keyboard.press('Space');
  await sees(page, 'Not there.');
  await page.keyboard.press('BracketRight');
  await sees(page, 'Try it again: 2 of');
  await press(page, 'Menu');
  await press(page, 'Progress');
  await sees(page, 'accuracy · modern');
});
