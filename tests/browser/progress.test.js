// Goals, restarting and Progress.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { enter, launch, openPage, press, sees } from './support/browser.js';
import { Client, startServer } from './support/server.js';
import { until } from './support/wait.js';

const browser = await launch({ after });

test('a room offers only the settings of its mode', async (t) => {
  const { port } = await startServer(t);
  const page = await openPage(t, browser, port);
  await enter(page, 'ada');
  await page.getByLabel('Teams', { exact: true }).waitFor();
  assert.ok(await page.getByLabel('Goal').isHidden());
  await page.locator('#setting-mode').selectOption('dig');
  await page.getByLabel('Goal').fill('18');
  await page.keyboard.press('Enter');
  await sees(page, 'dig 18');
  assert.ok(await page.getByLabel('Teams', { exact: true }).isHidden());
});

test('R restarts a game of one’s own, and only the finished run is in Progress', async (t) => {
  const { port } = await startServer(t);
  const settings = { mode: 'endless', gravity: false };
  const fan = await Client.join(t, port, 'fan', { role: 'spectator', settings });
  const page = await openPage(t, browser, port);
  await enter(page, 'ada');
  await press(page, 'I’m ready');
  await until(() => fan.room.state === 'playing');
  await page.locator('#game').waitFor();
  await page.keyboard.press('KeyR');
  await until(() => fan.room.round === 2 && fan.room.state === 'playing');
  await page.locator('#result').waitFor({ state: 'hidden' });
  while (fan.last('result')?.round !== 2) await page.keyboard.press('Space');
  await press(page, 'Lobby');
  await press(page, 'Menu');
  await press(page, 'Progress');
  await sees(page, 'endless · modern unranked');
  await page.getByRole('img', { name: 'Results over 1 run' }).waitFor();
});
