import { load, save } from '../storage.js';

const SECRET_BYTES = 16;
const SECRET = /^[0-9a-f]{32}$/;

/**
 * This browser's secret. Without storage it is new each time, and the caller must hold on to it.
 */
export function loadIdentity() {
  const stored = load('localStorage', 'identity', { secret: '' }).secret;
  if (SECRET.test(stored)) return stored;
  const bytes = crypto.getRandomValues(new Uint8Array(SECRET_BYTES));
  const secret = Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
  save('localStorage', 'identity', { secret });
  return secret;
}
