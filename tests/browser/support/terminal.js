// The real terminal client, inside a tmux server of the test's own.

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { program, scratchFolder } from './server.js';
import { until } from './wait.js';

/**
 * @param {import('./server.js').Scope} scope
 * @param {string[]} words the client's arguments
 * @param {string[]} [before] a command to run it under
 */
export const startTerminal = (scope, words, before = []) =>
  startInTerminal(scope, [...before, program('linefall'), ...words]);

/**
 * @param {import('./server.js').Scope} scope
 * @param {string[]} command
 * @param {() => void} [onStart]
 */
export function startInTerminal(scope, command, onStart) {
  // The client writes to its home as it ends, so it must be gone before that is removed.
  scope.after(async () => {
    const client = () => Number(tmux('list-sessions', '-F', '#{pane_pid}'));
    const pid = client();
    if (pid) process.kill(pid, 'SIGHUP');
    await until(() => !client());
    tmux('kill-server');
  });
  const home = scratchFolder(scope);
  const env = { PATH: process.env.PATH, HOME: home, LANG: 'C.UTF-8' };
  const tmux = (/** @type {string[]} */ ...words) =>
    execFileSync('tmux', ['-f', '/dev/null', '-S', join(home, 'tmux'), ...words], {
      env,
      encoding: 'utf8',
    });
  // Without this, tmux goes when the client does, and could not be told to stop.
  tmux('start-server', ';', 'set-option', '-s', 'exit-empty', 'off');
  onStart?.();
  tmux('new-session', '-d', '-x', '100', '-y', '30', ...command);
  return {
    screen: () => tmux('capture-pane', '-p'),
    /** @param {string} key as tmux names it */
    type: (key) => tmux('send-keys', key),
  };
}
