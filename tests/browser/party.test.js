// Parties and bosses, on the page.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import {
  enter,
  hasPiece,
  inPage,
  launch,
  openPage,
  PHONE,
  press,
  PROJECTOR,
  sees,
  startDuel,
} from './support/browser.js';
import { openTournament } from './support/event.js';
import { until } from './support/wait.js';

const browser = await launch({ after });
const DOUBLE =
  'left_wall drop floor drop left_wall right drop right right drop cw right_wall left left drop right_wall drop';

const clearTwoLines = (page) =>
  inPage(page, ({ app }, keys) => keys.forEach((key) => app.controls.act(key)), DOUBLE.split(' '));

test('a phone and a projector follow a party’s points, and its result has a kind word', async (t) => {
  const settings = { mode: 'party', seconds: 10, gravity: false, seed: '1' };
  const { server, page } = await startDuel(t, browser, { settings, device: PHONE });
  await clearTwoLines(page);
  const projector = await openPage(t, browser, server.port, { ...PROJECTOR, path: '/watch' });
  for (const it of [page, projector])
    await until(async () =>
      /^(1st)?\s*ada\s*5\d\s*(2nd)?\s*bob\s*0$/.test(await it.locator('#points-race').innerText()),
    );
  await until(() => inPage(page, ({ app }) => app.model.ticksAt(performance.now()) > 300));
  await sees(page, 'You win with 5');
  await sees(projector, 'Most lines: 2');
  await sees(projector, 'Joined in');
});

test('a boss’s health is on a player’s screen, and falls as they score', async (t) => {
  const settings = { mode: 'boss', gravity: false, seed: '1' };
  const { page } = await startDuel(t, browser, { settings, device: PHONE });
  const health = page.locator('#points-race .boss strong');
  await until(async () => (await health.innerText()) === '1,512');
  await clearTwoLines(page);
  await until(async () => /^1,4[56]\d$/.test(await health.innerText()));
  assert.equal(await page.locator('#target-mode').isVisible(), false);
});

test('a tournament’s bar gives way once a round against the boss begins', async (t) => {
  const { server } = await openTournament(t, []);
  const page = await openPage(t, browser, server.port, PHONE);
  await enter(page, 'ada');
  await page.locator('#offer').waitFor();
  await page.locator('#setting-mode').selectOption('boss');
  await sees(page, 'beat the boss');
  await press(page, 'I’m ready');
  await hasPiece(page);
  assert.equal(await page.locator('#offer').isVisible(), false);
});
