import { load, save } from '../storage.js';

/**
 * This browser's secret. The server makes it, and sets a cookie that brings it back if the browser
 * clears its storage. With neither, it is new each time.
 */
export async function fetchIdentity() {
  const stored = load('localStorage', 'identity', { secret: '' }).secret.replace(/\W/g, '');
  const response = await fetch('identity/secret', { headers: { 'Linefall-Secret': stored } });
  if (!response.ok) return stored || undefined;
  const secret = await response.text();
  save('localStorage', 'identity', { secret });
  return secret;
}
