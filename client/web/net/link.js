/** @import {Request} from './protocol.js' */

const PING_MS = 2000;
// Counted in pings, not in time, so that the slow timers of a hidden tab end no healthy link.
const UNANSWERED_PINGS_MAX = 3;

/** One WebSocket to the server that served the page. It notices when the link has gone silent. */
export class Link {
  #socket;
  #timer;
  #unanswered = 0;

  /**
   * @param {Request} greeting the first message
   * @param {(line: string) => void} onLine
   * @param {() => void} onLost called at most once, and not after close()
   */
  constructor(greeting, onLine, onLost) {
    const lose = () => {
      this.close();
      onLost();
    };
    const url = new URL('ws', location.href).href.replace(/^http/, 'ws');
    // libwebsockets 4.4.0 and 4.4.1 cut their handshake short unless a subprotocol is asked for.
    this.#socket = new WebSocket(url, 'linefall');
    this.#socket.onopen = () => this.send(greeting);
    this.#socket.onclose = lose;
    this.#socket.onmessage = (event) => {
      this.#unanswered = 0;
      for (const line of String(event.data).split('\n')) {
        if (line && this.#socket.onmessage) onLine(line);
      }
    };
    this.#timer = setInterval(() => {
      if (this.#unanswered++ >= UNANSWERED_PINGS_MAX) lose();
      else this.send({ type: 'ping', id: pingClock() });
    }, PING_MS);
  }

  /** Does nothing unless the link is open. @param {Request} request */
  send(request) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(request));
  }

  close() {
    clearInterval(this.#timer);
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
  }
}

/** Milliseconds that fit in a ping's id, so that the pong tells the round trip. */
export function pingClock() {
  return Math.floor(performance.now()) % 2 ** 31;
}
