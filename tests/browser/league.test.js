// House rules, finding a duel and a duel's figures, on the page.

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
  sees,
} from './support/browser.js';
import { Client, startServer } from './support/server.js';
import { until } from './support/wait.js';

const browser = await launch({ after });

test('house rules sit behind one entry, start from the preset, and can be undone', async (t) => {
  const { port } = await startServer(t);
  const page = await openPage(t, browser, port);
  await enter(page, 'ada');
  const bob = await Client.join(t, port, 'bob');
  await page.locator('#setting-rules').selectOption('league');
  await sees(page, 'versus · league');
  const delay = page.getByLabel('Garbage delay');
  assert.equal(await delay.isVisible(), false);
  await page.getByText('House rules').click();
  assert.equal(await delay.inputValue(), '20');
  await page.getByRole('switch', { name: 'Hold' }).uncheck();
  await sees(page, 'because of house rules: Hold off');
  assert.equal(await inPage(page, ({ app }) => app.model.hasHold), false);
  await press(page, 'Back to the usual rules');
  await until(() => !('hold' in bob.room.settings) && !bob.room.unrated);
  await page.locator('#setting-rules').selectOption('classic');
  await page.getByLabel('Spins').waitFor({ state: 'hidden' });
});

test('one press finds a duel, whose result has the figures and a plot', async (t) => {
  const { port } = await startServer(t);
  const page = await openPage(t, browser, port, PHONE);
  await enter(page, 'ada');
  await press(page, 'Find me a duel');
  await sees(page, 'Looking for somebody else who wants a duel');
  const bob = await Client.join(t, port, 'bob', { room: 'den' });
  bob.send({ type: 'warm_up', wanted: true, duel: true });
  await sees(page, 'Your duel is against bob');
  bob.send({ type: 'ready', ready: true });
  await press(page, 'I’m ready');
  await hasPiece(page);
  await sees(page, '0:01');
  await inPage(page, ({ app }) => app.controls.act('drop'));
  await until(() => {
    bob.send({ type: 'input', seq: 1, action: 'drop' });
    return bob.last('result');
  });
  await sees(page, 'VS score');
  assert.equal(await page.locator('#duel-plot polyline').count(), 4);
  await page.reload();
  await until(() => inPage(page, ({ app }) => app.model.room?.name === 'duel 1'));
});
