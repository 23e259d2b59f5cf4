import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { enter, hasPiece, launch, openPage, press, sees, STILL } from './support/browser.js';
import { Client, startServer } from './support/server.js';
import { until } from './support/wait.js';

const browser = await launch({ after });

const hintsIn = (page, id) => page.locator(`#${id} span`).allTextContents();

test('a newcomer is shown the aim and six keys, each until it is used, even after a reload', async (t) => {
  const server = await startServer(t, { countdown: 2 });
  const bob = await Client.join(t, server.port, 'bob', { settings: STILL });
  const page = await openPage(t, browser, server.port);
  await enter(page, 'ada');
  await press(page, 'I’m ready');
  bob.send({ type: 'ready', ready: true });
  await sees(page, 'Clear 2 rows or more to attack. Last one up wins.');
  const six = ['←left', '→right', '↑turn', '↓down', 'Spacedrop', 'Chold'];
  assert.deepEqual(await hintsIn(page, 'primer-keys'), six);

  await hasPiece(page);
  await page.locator('#primer').waitFor({ state: 'hidden' });
  assert.deepEqual(await hintsIn(page, 'unused-keys'), six);
  for (const key of ['ArrowLeft', 'Z', 'Space']) await page.keyboard.press(key);
  await page.reload();
  await hasPiece(page);
  await until(async () => String(await hintsIn(page, 'unused-keys')) === '→right,↓down,Chold');

  for (const key of ['ArrowRight', 'ArrowDown', 'C']) await page.keyboard.press(key);
  assert.deepEqual(await hintsIn(page, 'unused-keys'), []);
  await page.reload();
  await hasPiece(page);
  assert.equal(await page.locator('#unused-keys').isVisible(), false);
});

test('a solo run that fails has no place', async (t) => {
  const server = await startServer(t);
  const page = await openPage(t, browser, server.port);
  await enter(page, 'ada');
  await page.locator('#setting-mode').selectOption('ultra');
  await sees(page, 'ultra · modern');
  await press(page, 'I’m ready');
  await hasPiece(page);
  await until(async () => {
    await page.keyboard.press('Space');
    return (await page.locator('#verdict').textContent()) === 'Game over';
  });
  assert.doesNotMatch(await page.locator('#ranking').textContent(), /Place|1st/);
});
