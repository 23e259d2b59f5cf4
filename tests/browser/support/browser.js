// Chromium and Firefox, and the page in them.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chromium, firefox } from 'playwright-core';
import { Client, HOST, startServer } from './server.js';
import { until } from './wait.js';
/** @import {Browser, BrowserContextOptions, Page} from 'playwright-core' */
/** @import {Scope} from './server.js' */

export const PHONE = {
  viewport: { width: 360, height: 640 },
  deviceScaleFactor: 2,
  isMobile: true,
  hasTouch: true,
};
export const PHONE_ON_ITS_SIDE = { ...PHONE, viewport: { width: 640, height: 360 } };
export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const PROJECTOR = { viewport: { width: 1920, height: 1080 } };

/** Nothing falls by itself, and the pieces are the same each time. */
export const STILL = { gravity: false, seed: '7' };

/** @param {string} name */
const onPath = (name) =>
  execFileSync('sh', ['-c', `command -v ${name}`], { encoding: 'utf8' }).trim();

/** @param {Scope} scope */
export async function launch(scope) {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM || onPath('chromium'),
    args: [
      '--disable-gpu',
      '--no-proxy-server',
      `--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND`,
    ],
  });
  scope.after(() => browser.close());
  return browser;
}

/**
 * The system's own Firefox, driven by WebDriver BiDi. That does not report what a WebSocket sends.
 * @param {Scope} scope
 */
export async function launchFirefox(scope) {
  const browser = await firefox.launch({
    channel: 'moz-firefox',
    executablePath: process.env.FIREFOX || onPath('firefox'),
    firefoxUserPrefs: {
      'network.proxy.type': 0,
      'network.dns.localDomains': HOST,
      'network.dns.disabled': true, // for every other name, so that it calls nobody
    },
  });
  scope.after(() => browser.close());
  return browser;
}

/**
 * Opens the page in a profile of its own. An exception in it, or a breach of the content security
 * policy, fails the test.
 * @param {Scope} scope
 * @param {Browser} browser
 * @param {number} port
 * @param {BrowserContextOptions & {path?: string}} [options]
 * @returns {Promise<Page & {sent: any[], sockets: number}>} with what it has sent, and on how many sockets
 */
export async function openPage(scope, browser, port, { path = '/', ...device } = {}) {
  const context = await browser.newContext({ ...LAPTOP, ...device });
  const page = Object.assign(await context.newPage(), { sent: [], sockets: 0 });
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on(
    'console',
    (line) => /Content.Security.Policy/.test(line.text()) && faults.push(line.text()),
  );
  page.on('websocket', (socket) => {
    page.sockets++;
    socket.on('framesent', ({ payload }) => page.sent.push(JSON.parse(payload)));
  });
  scope.after(async () => {
    await context.close();
    // A hook that throws would skip the hooks after it, and leave servers running.
    if (faults.length > 0) process.exitCode = 1;
    for (const fault of faults) console.error(fault);
  });
  await page.goto(`http://${HOST}:${port}${path}`);
  assert.equal(await page.evaluate(() => isSecureContext), false);
  return page;
}

/**
 * Clicks a button. Any label that is then wider than its own button fails the test.
 * @param {Page} page
 * @param {string} name
 */
export async function press(page, name) {
  await page.getByRole('button', { name, exact: true }).click();
  const spilt = await page.evaluate(() =>
    [...document.querySelectorAll('button')]
      .filter((button) => button.scrollWidth > button.clientWidth)
      .map((button) => button.textContent),
  );
  assert.deepEqual(spilt, []);
}

/** @param {Page} page @param {string} text */
export const sees = (page, text) =>
  page.getByText(text).filter({ visible: true }).first().waitFor();

/** @param {Page} page @param {string} name @param {'Play' | 'Practise' | 'Watch'} [button] */
export async function enter(page, name, button = 'Play') {
  await page.getByLabel('Your name').fill(name);
  await press(page, button);
}

/**
 * Runs `read` in the page, on the exports of main.js.
 * @param {Page} page
 * @param {(main: any, argument: any) => any} read
 * @param {any} [argument]
 */
export function inPage(page, read, argument) {
  return page.evaluate(
    `import('/main.js').then((main) => (${read})(main, ${JSON.stringify(argument)}))`,
  );
}

/**
 * Chromium cannot be given a device, so this stands in for what one would report.
 * @param {Page} page
 * @param {({mapping: string, axes: number[], buttons: number, down?: number} | null)[]} pads
 */
export function holdGamepads(page, pads) {
  return page.evaluate((pads) => {
    const reports = pads.map(
      (pad) =>
        pad && {
          mapping: pad.mapping,
          axes: pad.axes,
          buttons: Array.from({ length: pad.buttons }, (_, at) => ({ pressed: at === pad.down })),
        },
    );
    navigator.getGamepads = () => reports;
    dispatchEvent(new Event('gamepadconnected'));
  }, pads);
}

/** All that the page has loaded, with the size of each as it was sent. @param {Page} page */
export const downloads = (page) =>
  page.evaluate(() =>
    ['navigation', 'resource']
      .flatMap((type) => performance.getEntriesByType(type))
      .map(({ name, encodedBodySize }) => ({ name, size: encodedBodySize })),
  );

/** Waits until keys count. @param {Page} page */
export const hasPiece = (page) =>
  until(() => inPage(page, ({ app }) => !!app.model.ownBoard?.piece));

/**
 * The actions that the page has sent.
 * @param {{sent: any[]}} page
 * @returns {string[]}
 */
export const actionsOf = (page) =>
  page.sent.filter(({ type }) => type === 'input').map(({ action }) => action);

/**
 * What the canvas shows of a board's lowest rows: '#' for a bright cell, else '.'.
 * @param {Page} page @param {string} name @param {number} rows
 * @returns {Promise<string[]>}
 */
export function paintedRows(page, name, rows) {
  const read = ({ app, game }, { name, rows }) => {
    const slot = game.stage.slots[app.lineup.order.findIndex((board) => board.name === name)];
    if (!slot) return [];
    const pen = document.getElementById('boards').getContext('2d');
    const cell = (x, y) => {
      const { data } = pen.getImageData(
        slot.left + (x + 0.5) * slot.cell,
        slot.top + (19.5 - y) * slot.cell,
        1,
        1,
      );
      return Math.max(...data.slice(0, 3)) > 100 ? '#' : '.';
    };
    return Array.from({ length: rows }, (_, y) =>
      Array.from({ length: 10 }, (_, x) => cell(x, y)).join(''),
    );
  };
  return inPage(page, read, { name, rows });
}

/**
 * Waits until the canvas shows the stack that a scripted client holds.
 * @param {Page} page
 * @param {{name: string, rows: string[]}} board
 */
export function showsStack(page, { name, rows }) {
  const expected = () => rows.slice(0, 16).map((row) => row.replace(/[^.]/g, '#'));
  return until(async () => String(await paintedRows(page, name, 16)) === String(expected()));
}

/**
 * Starts a duel of "ada" in the page against an idle scripted "bob".
 * @param {Scope} scope
 * @param {Browser} browser
 * @param {{device?: BrowserContextOptions, settings?: object, route?: (port: number) => Promise<number>,
 *   prepare?: (page: Page) => Promise<unknown>}} [options] `prepare` runs on the first screen
 */
export async function startDuel(scope, browser, { device, settings = STILL, route, prepare } = {}) {
  const server = await startServer(scope);
  const bob = await Client.join(scope, server.port, 'bob', { settings });
  const page = await openPage(scope, browser, (await route?.(server.port)) ?? server.port, device);
  await prepare?.(page);
  await enter(page, 'ada');
  await press(page, 'I’m ready');
  bob.send({ type: 'ready', ready: true });
  await hasPiece(page);
  await until(() => bob.boards.ada);
  return { server, bob, page };
}
