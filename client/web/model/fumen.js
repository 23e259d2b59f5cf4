// The server reads fumens and queues. The page only keeps them short enough to be sent.

import { t } from '../language.js';
import { count } from './words.js';
/** @import {About} from '../net/protocol.js' */

/** More than the longest queue with a space after each piece, and little beside a fumen. */
export const QUEUE_TEXT_MAX = 220;

/** @param {string} pasted */
export const unwrap = (pasted) => pasted.replace(/\s+/g, ' ').trim();

/** Why this text cannot be sent as a board, or ''. @param {string} text @param {About} about */
export function fumenProblem(text, about) {
  const limit = about.settings.find(({ type }) => type === 'fumen')?.max ?? 0;
  const bytes = new TextEncoder().encode(JSON.stringify(text)).length - '""'.length;
  if (bytes <= limit) return '';
  return t(
    'The fumen is too long: the page takes {0} characters. Export fewer pages.',
    count(limit),
  );
}
