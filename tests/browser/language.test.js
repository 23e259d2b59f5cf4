// Each person's own language on the page, and what it costs to download. SHOTS=FOLDER saves pictures.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { downloads, inPage, launch, openPage, PHONE, sees } from './support/browser.js';
import { Client, startServer } from './support/server.js';
import { until } from './support/wait.js';

const browser = await launch({ after });
const PAGE_BYTES_MAX = 200_000;
const press = (page, name) => page.getByRole('button', { name, exact: true }).first().click();

const shoot = (page, name) =>
  process.env.SHOTS &&
  page.screenshot({ path: join(process.env.SHOTS, `${name}.png`), animations: 'disabled' });

async function open(t, port, locale, query = '') {
  const page = await openPage(t, browser, port, { ...PHONE, locale, path: `/${query}` });
  await page.locator('#name').waitFor();
  return page;
}

test('the page follows its address, then the browser, and is otherwise in English', async (t) => {
  const { port } = await startServer(t);
  for (const [locale, query, tag, word] of [
    ['es-MX', '', 'es', 'Tu nombre'],
    ['zh-Hans-SG', '', 'zh-CN', '你的名字'],
    ['zh-TW', '', 'en', 'Your name'],
    ['es', '?language=ja', 'ja', 'あなたの名前'],
    ['es', '?language=../<b>', 'en', 'Your name'],
  ]) {
    const page = await open(t, port, locale, query);
    await sees(page, word);
    assert.equal(await page.locator('html').getAttribute('lang'), tag);
    const files = await downloads(page);
    const loaded = files.flatMap(({ name }) => /languages\/(.*)\.json/.exec(name)?.[1] ?? []);
    assert.deepEqual(loaded, tag === 'en' ? ['all'] : ['all', tag]);
    const bytes = files.reduce((sum, { size }) => sum + size, 0);
    assert.ok(bytes < PAGE_BYTES_MAX, `the page takes ${bytes} bytes in ${tag}`);
  }
});

test('Settings change the language, and the seat is kept', async (t) => {
  const { port } = await startServer(t);
  const page = await open(t, port, 'en');
  await page.locator('#name').fill('mia');
  await press(page, 'Play');
  await sees(page, 'Waiting for an opponent');
  const id = await inPage(page, ({ app }) => app.model.self);
  await press(page, 'Menu');
  await page.locator('#menu').getByRole('button', { name: 'Settings' }).click();
  await page.locator('#language').selectOption('es');
  await sees(page, 'Esperando rival');
  assert.equal(await inPage(page, ({ app }) => app.model.self), id);
});

test('a translation is text, never markup', async (t) => {
  const { port } = await startServer(t);
  const page = await open(t, port, 'es');
  const words = { 'Your name': ['<b id="made">{7}</b>'] };
  await page.route('**/es.json', (route) => route.fulfill({ json: { plurals: '', words } }));
  await page.reload();
  await sees(page, '<b id="made"></b>');
  await sees(page, 'Practise');
});

test('a right-to-left name leaves the words and the score beside it in their order', async (t) => {
  const { port } = await startServer(t);
  const page = await open(t, port, 'en');
  const orders = await inPage(page, async () => {
    const words = await import('/language.js');
    const { scoreLine } = await import('/model/words.js');
    const scores = ['דנה', 'bob'].map((name, at) => ({ name, wins: at + 1 }));
    return [words.t('{0}: {1}', 'דנה', 12), scoreLine(scores)].map((text) => {
      const node = document.body
        .appendChild(document.createElement('p'))
        .appendChild(new Text(text));
      const leftOf = (letter) => {
        const range = new Range();
        range.setStart(node, text.indexOf(letter));
        range.setEnd(node, text.indexOf(letter) + 1);
        return range.getBoundingClientRect().left;
      };
      return [...'ד12'].sort((a, b) => leftOf(a) - leftOf(b)).join('');
    });
  });
  assert.deepEqual(orders, ['ד12', 'ד12']);
});

for (const [tag, play, enter, ready, stage, form, verdict, figure] of [
  [
    'es',
    'Jugar',
    'Apuntarse',
    'Estoy listo',
    'Ganadores, final',
    'Elegir un PIN',
    '¡Has ganado!',
    'Has hecho 0 líneas',
  ],
  [
    'ja',
    'プレイ',
    '参加する',
    '準備完了にする',
    '勝者側決勝',
    'PIN を決める',
    'あなたの勝ち！',
    '0ライン消しました',
  ],
  ['zh-CN', '开始玩', '报名', '准备', '胜者组决赛', '设置 PIN', '你赢了！', '消了 0 行'],
]) {
  test(`a phone enters a tournament and wins its match in ${tag}`, async (t) => {
    const server = await startServer(t);
    const host = await server.organiser();
    await host.ask(
      { type: 'tournament_create', name: 'Cup', format: 'double', settings: { first_to: 1 } },
      'tournament',
    );
    const page = await open(t, server.port, tag);
    await shoot(page, `${tag}-start`);
    await page.locator('#name').fill('mia');
    await press(page, play);
    await press(page, enter);
    await inPage(page, ({ app }) => app.controls.commands.member());
    await sees(page, form);
    await page.keyboard.press('Escape');
    await shoot(page, `${tag}-lobby`);
    const kim = await Client.greet(t, server.port, 'kim');
    await kim.ask({ type: 'tournament_enter', entered: true }, 'tournament');
    await host.ask({ type: 'tournament_start' }, 'tournament');
    await sees(page, stage);
    await shoot(page, `${tag}-match`);
    await press(page, ready);
    kim.send({ type: 'ready', ready: true });
    await until(() => kim.tick > 40);
    await page.keyboard.press('Space');
    await shoot(page, `${tag}-round`);
    await kim.loseRound();
    await sees(page, verdict);
    await sees(page, figure);
    await shoot(page, `${tag}-result`);
  });
}
