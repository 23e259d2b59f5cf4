// Every screen and dialog at every size, with long names and a crowd. SHOTS=FOLDER saves pictures.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { hasPiece, inPage, launch, openPage, press, sees, STILL } from './support/browser.js';
import { getReady, openTournament } from './support/event.js';
import { layoutFaults, SIZES } from './support/layout.js';
import { Client, program, startServer } from './support/server.js';
import { until } from './support/wait.js';

const browser = await launch({ after });
const NAME = 'Christopher Lee';
const ROOM = 'The long table';
const crowd = (count) => Array.from({ length: count }, (_, at) => `Wolfeschlegel ${at + 10}`);

let locale = 'en';
let words = {};

/** What the page says for this English. A plural is given as such. */
function w(english, ...values) {
  const forms = words[english] ?? words[english.replace(/s$/, '')];
  return (forms ? forms.at(-1) : english).replace(/\{(\d)\}/g, (blank, at) => values[at] ?? blank);
}

const opening = (english) => w(english).split('{')[0];

/** Spanish is the widest language. TAG=ja tries another. */
function testEach(name, body) {
  for (const tag of process.env.TAG ? [process.env.TAG] : ['en', 'es']) {
    test(`${name}, in ${tag}`, (t) => {
      locale = tag;
      const file = program(`release/web/languages/${tag}.json`);
      words = tag === 'en' ? {} : JSON.parse(readFileSync(file, 'utf8')).words;
      return body(t);
    });
  }
}

/** Gives a function that checks what the page shows at each size, and fails the test at its end. */
async function inspector(t, page, sizes = SIZES) {
  const faults = [];
  const devtools = await page.context().newCDPSession(page);
  const resize = async ([width, height, touch]) => {
    await page.setViewportSize({ width, height });
    await devtools.send('Emulation.setTouchEmulationEnabled', { enabled: touch });
    const settle = ({ app }, touch) => {
      app.preferences.touch = touch;
      app.render();
      return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    };
    await inPage(page, settle, touch);
  };
  const check = async (screen) => {
    for (const size of sizes) {
      await resize(size);
      const where = `${locale}-${screen}-${size[0]}x${size[1]}`;
      if (process.env.SHOTS)
        await page.screenshot({ path: join(process.env.SHOTS, `${where}.png`) });
      for (const fault of await page.evaluate(layoutFaults, size[2]))
        faults.push(`${where}: ${fault}`);
    }
  };
  t.after(() => faults.length > 0 && t.diagnostic(faults.join('\n')));
  return { check, finish: () => assert.equal(faults.length, 0) };
}

/** Opens something from the menu, checks it and closes it. */
async function checkDialog(page, check, button, text) {
  await press(page, w('Menu'));
  await page
    .locator('#menu')
    .getByRole('button', { name: w(button), exact: true })
    .click();
  await page.locator('dialog[open]').getByText(text).first().waitFor();
  await check(button.toLowerCase().replaceAll(' ', '-'));
  await press(page, w('Close'));
}

const dropUntilOver = (page) =>
  until(async () => {
    await page.keyboard.press('Space');
    return page.locator('#result').isVisible();
  });

testEach('the screens of a casual evening fit', async (t) => {
  const server = await startServer(t);
  const page = await openPage(t, browser, server.port, { locale, path: `/?room=${ROOM}` });
  const { check, finish } = await inspector(t, page);
  await page.locator('#name').waitFor();
  await check('start');
  await page.locator('#name').fill(NAME);
  await press(page, w('Play'));
  await sees(page, `${w('you')} · ${w('owner')}`);
  const join = (name, role) => Client.join(t, server.port, name, { room: ROOM, role });
  const others = [];
  for (const name of crowd(11)) others.push(await join(name, 'player'));
  await join('Christopher Lim', 'spectator');
  const host = await server.organiser();
  host.send({
    type: 'announce',
    text: 'The pizza is in the kitchen, and we start again at nine. '.repeat(2).trim(),
  });
  others[0].send({ type: 'chat', text: 'w'.repeat(120) });
  await sees(page, 'The pizza');
  await check('lobby');
  await page.locator('#announcement').click();
  await press(page, w('Manage {0}', crowd(1)));
  await check('member');
  await press(page, w('Kick'));
  await check('question');
  await press(page, w('No'));
  await press(page, w('Rooms'));
  await sees(page, w('{0} players', 12));
  await check('rooms');
  await press(page, w('Back'));

  for (const other of others) other.send({ type: 'ready', ready: true });
  await press(page, w('I’m ready'));
  await hasPiece(page);
  await check('round');
  host.send({ type: 'announce', text: 'The pizza is in the kitchen, and we start again at nine.' });
  await sees(page, 'The pizza');
  await check('round-announced');
  await page.locator('#announcement').click();
  await press(page, w('Menu'));
  await check('menu');
  await press(page, w('Close'));
  await Promise.all(others.map((other) => other.loseRound()));
  await sees(page, opening('Your rating is now {0} ({1})'));
  await page.locator('#again').waitFor();
  await press(page, w('Chat'));
  await check('result');
  await page.keyboard.press('Escape');
  await press(page, w('Review'));
  await sees(page, opening('Pieces with a finesse fault: {0} of {1}'));
  await check('review');
  await press(page, w('Back'));
  await press(page, w('Lobby'));
  await press(page, w('Warm up'));
  for (const other of others) other.send({ type: 'ready', ready: true });
  await page.locator('#warm-up.called').waitFor();
  await check('warm-up');
  await press(page, w('Back'));
  await checkDialog(page, check, 'Standings', w('All time'));
  finish();
});

testEach('the screens of a lone player fit', async (t) => {
  const { port } = await startServer(t);
  const page = await openPage(t, browser, port, { locale });
  const { check, finish } = await inspector(t, page);
  await page.locator('#name').fill(NAME);
  await press(page, w('Play'));
  await checkDialog(page, check, 'Settings', w('Soft drop interval'));
  await page.locator('#setting-mode').selectOption('endless');
  await sees(page, `${w('endless')} · ${w('modern')}`);
  await press(page, w('I’m ready'));
  await hasPiece(page);
  await dropUntilOver(page);
  await check('race-result');
  await press(page, w('Review'));
  await sees(page, opening('Pieces with a finesse fault: {0} of {1}'));
  await press(page, w('Practise from here'));
  await sees(page, w('Practising'));
  await check('practise-from-here');
  await press(page, w('Back'));
  await press(page, w('Analyse'));
  await sees(
    page,
    opening('Mistake {0} of {1}, at piece {2}. The letters show a better place.') + '1',
  );
  await check('analysis');
  await press(page, w('Try it again'));
  await sees(page, w('Find a good place for this piece, or use the hold.'));
  await check('puzzle');
  await press(page, w('Back'));
  await press(page, w('Lobby'));
  await checkDialog(page, check, 'Standings', w('Personal bests'));
  await checkDialog(page, check, 'Progress', opening('Best: {0}'));
  await press(page, w('Menu'));
  await press(page, w('Practise'));
  await check('practice-setup');
  await press(page, w('Start practice'));
  await hasPiece(page);
  await until(async () => {
    await page.keyboard.press('Space');
    return page
      .getByText(w('Topped out, so the board was cleared. Undo brings it back.'))
      .isVisible();
  });
  await check('practice');
  await press(page, w('Copy'));
  await sees(page, w('As a fumen'));
  await check('fumen');
  await page.keyboard.press('Escape');
  await press(page, w('Board'));
  await page.getByText(w('Or draw a board')).click();
  await check('editor');
  await page.getByLabel(w('A lesson, if any')).selectOption('dt-cannon');
  await press(page, w('Start practice'));
  await sees(page, w('Page {0} of {1}', 1, 3));
  await press(page, w('Next'));
  await sees(page, w('Page {0} of {1}', 2, 3));
  await check('lesson');
  finish();
});

for (const format of ['double', 'round_robin']) {
  testEach(`the screens of a tournament of 32 fit: ${format}`, async (t) => {
    const event = await openTournament(t, crowd(31), { format, name: 'Midwinter Open' });
    const { server, host, entrants } = event;
    const wall = await openPage(t, browser, server.port, { locale, path: '/watch' });
    const projector = await inspector(t, wall, SIZES.slice(-2));
    const page = await openPage(t, browser, server.port, { locale });
    const { check, finish } = await inspector(t, page);
    await page.locator('#name').fill(NAME);
    await press(page, w('Play'));
    await press(page, w('Enter'));
    await press(page, w('Bracket'));
    await sees(page, w('{0} entrants', 32));
    await check(`${format}-entries`);
    await projector.check(`${format}-projector-entries`);
    await event.start();
    await sees(page, w('Your match: be ready in time, or you lose it'));
    await check(`${format}-match`);
    await press(page, w('Bracket'));
    await check(`${format}-chart`);
    await sees(wall, w('Waiting to start'));
    await projector.check(`${format}-projector-chart`);
    await press(page, w('Go to your match'));
    await press(page, w('I’m ready'));
    const rival = await inPage(page, ({ app }) =>
      app.model.match.players.find((it) => it !== app.model.name),
    );
    await getReady(
      entrants[rival],
      ...Object.values(entrants)
        .filter((it) => it !== entrants[rival])
        .slice(0, 20),
    );
    await hasPiece(page);
    await check(`${format}-round`);
    await wall.locator('#wall canvas').first().waitFor();
    await projector.check(`${format}-projector-wall`);
    await host.ask({ type: 'hold', held: true }, 'organiser');
    for (const name of crowd(31)) await event.ask('remove', { name });
    await wall.locator('#podium').waitFor();
    await projector.check(`${format}-projector-podium`);
    await page.locator('#podium').waitFor();
    await check(`${format}-podium`);
    finish();
    projector.finish();
  });
}

testEach('the projector fits a crowd outside a tournament', async (t) => {
  const { port } = await startServer(t);
  const players = [];
  for (const name of crowd(30)) players.push(await Client.join(t, port, name, { settings: STILL }));
  const page = await openPage(t, browser, port, { locale, path: '/watch' });
  const { check, finish } = await inspector(t, page, SIZES.slice(-2));
  await sees(page, w('{0} players', 30));
  await check('projector');
  for (const player of players) player.send({ type: 'ready', ready: true });
  await sees(page, w('{0} of {1} left', 30, 30));
  await Promise.all(players.slice(1).map((player) => player.loseRound()));
  await page.locator('#result').waitFor();
  await check('projector-result');
  finish();
});
