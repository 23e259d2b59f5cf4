// Measures the page, and prints the figures as one JSON object for tests/bench/bench.py.

import {
  downloads,
  enter,
  hasPiece,
  inPage,
  launch,
  openPage,
  press,
  PROJECTOR,
  startDuel,
} from './support/browser.js';
import { startServer } from './support/server.js';
import { until } from './support/wait.js';
/** @import {Browser} from 'playwright-core' */
/** @import {Scope} from './support/server.js' */

const LOADS = 5;
const KEYS = 200;
const FRAMES = 600;

/** @param {number[]} values @param {number} share */
const quantile = (values, share) =>
  [...values].sort((a, b) => a - b)[Math.floor(share * (values.length - 1))];

/**
 * From the start of navigation, with nothing cached, to the first frame with the name field.
 * @param {Scope} scope
 * @param {Browser} browser
 */
async function loading(scope, browser) {
  const { port } = await startServer(scope);
  const url = (await openPage(scope, browser, port)).url();
  const times = [];
  for (let load = 0; load < LOADS; load++) {
    const page = await browser.newPage();
    await page.addInitScript(() => {
      window.usable = new Promise((resolve) => {
        const look = () =>
          document.activeElement?.id === 'name'
            ? resolve(performance.now())
            : requestAnimationFrame(look);
        look();
      });
    });
    await page.goto(url);
    times.push(await page.evaluate(() => window.usable));
    await page.close();
  }
  return { usable_ms: quantile(times, 0.5), slowest_usable_ms: quantile(times, 1) };
}

/** @param {Scope} scope @param {Browser} browser */
async function weight(scope, browser) {
  const { port } = await startServer(scope);
  const bytes = {};
  for (const locale of ['en', 'es', 'ja', 'zh-CN']) {
    const page = await openPage(scope, browser, port, { locale });
    await page.locator('#name').waitFor();
    bytes[locale] = (await downloads(page)).reduce((sum, { size }) => sum + size, 0);
  }
  return { bytes };
}

/**
 * Compares the canvas as each key is pressed with the canvas in the next animation frame.
 * @param {Scope} scope
 * @param {Browser} browser
 */
async function keys(scope, browser) {
  const { page } = await startDuel(scope, browser);
  await inPage(page, ({ app, game }) => {
    const pen = document.getElementById('boards').getContext('2d');
    const spawnRows = () => {
      const { left, top, cell } = game.stage.slots[0];
      return pen.getImageData(left, top + cell / 2, 10 * cell, 1).data.join();
    };
    const act = app.controls.act.bind(app.controls);
    window.painted = [];
    app.controls.act = (action) => {
      const before = spawnRows();
      act(action);
      requestAnimationFrame(() => window.painted.push(spawnRows() !== before));
    };
  });
  for (let key = 0; key < KEYS; key++) {
    await page.keyboard.press(key % 2 ? 'ArrowLeft' : 'ArrowRight');
    await until(() => page.evaluate((count) => window.painted.length > count, key));
  }
  const painted = await page.evaluate(() => window.painted);
  return { keys: painted.length, keys_in_first_frame: painted.filter(Boolean).length };
}

/**
 * All the script between one animation frame's end and the next: messages, then drawing.
 * @param {Scope} scope
 * @param {Browser} browser
 */
async function crowd(scope, browser) {
  const { port } = await startServer(scope);
  const page = await openPage(scope, browser, port, PROJECTOR);
  await page.addInitScript(() => {
    let spent = 0;
    const timed = (work) => (argument) => {
      const start = performance.now();
      work(argument);
      spent += performance.now() - start;
    };
    const { set, get } = Object.getOwnPropertyDescriptor(WebSocket.prototype, 'onmessage');
    Object.defineProperty(WebSocket.prototype, 'onmessage', {
      get,
      set(work) {
        set.call(this, work && timed(work));
      },
    });
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (work) =>
      request((now) => {
        window.beforeFrame?.();
        timed(work)(now);
        window.frameTimes?.push(spent);
        spent = 0;
      });
  });
  await page.reload();
  await enter(page, 'ada');
  await page.locator('#setting-gravity').uncheck();
  await page.getByLabel('Kind of bot').selectOption('Level 1');
  await page.getByLabel('How many bots').fill('98');
  await press(page, 'Add bots');
  await press(page, 'I’m ready');
  await hasPiece(page);
  await until(() => inPage(page, ({ app }) => app.model.tick > 10 * 60)); // so that there are stacks

  const sample = async (/** @type {number} */ count) => {
    await page.evaluate(() => (window.frameTimes = []));
    await until(() =>
      new Promise((resolve) => setTimeout(resolve, 500)).then(() =>
        page.evaluate((it) => window.frameTimes.length >= it, count),
      ),
    );
    return page.evaluate(() => window.frameTimes);
  };
  const usual = await sample(FRAMES);
  await inPage(page, ({ game }) => void (window.beforeFrame = () => game.stage.repaint()));
  const whole = await sample(FRAMES / 10);
  const boards = await inPage(page, ({ game }) => game.stage.slots.length);
  return {
    boards,
    frame_ms: quantile(usual, 0.5),
    frame_p99_ms: quantile(usual, 0.99),
    repaint_ms: quantile(whole, 0.5),
  };
}

const figures = {};
for (const measure of [weight, loading, keys, crowd]) {
  const cleanUps = [];
  const scope = { after: (cleanUp) => cleanUps.push(cleanUp) };
  try {
    Object.assign(figures, await measure(scope, await launch(scope)));
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}
console.log(JSON.stringify(figures));
