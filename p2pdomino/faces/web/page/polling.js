// As much of a WebSocket as the page uses, made of plain requests. web/polling.py describes them.

const PATIENCE_MS = 6000;
const LOST = 1006;
// The server reads no header of more than 8 KiB.
const HEADER_LENGTH = 6000;

/**
 * @param {string} line @param {{ box?: string, stop?: AbortController, keepalive?: boolean }} more
 * @returns {Promise<Record<string, string | number>>}
 */
async function ask(line, { box = "", stop = new AbortController(), keepalive = false } = {}) {
  const headers = { Line: line, "Box-0": box.slice(0, HEADER_LENGTH), "Box-1": box.slice(HEADER_LENGTH) };
  const timer = setTimeout(() => stop.abort(), PATIENCE_MS);
  try {
    const options = { headers, keepalive, signal: stop.signal };
    const answer = await fetch(location.pathname, { ...options, cache: "no-store", credentials: "omit" });
    if (!answer.ok) throw new Error(answer.statusText);
    return await answer.json();
  } finally {
    clearTimeout(timer);
  }
}

/** Whether the table is being served at this address. @param {AbortController} stop */
export const answers = (stop) =>
  ask("read", { stop }).then(
    () => true,
    () => false,
  );

/** @type {Set<PolledSocket>} */
const reading = new Set();
let poll = new AbortController();

/** Starts afresh, for all that are `reading` now. */
async function read() {
  poll.abort();
  if (!reading.size) return;
  const [stop, lines] = [new AbortController(), [...reading]];
  poll = stop;
  const asked = lines.map((line) => `${line.name} ${line.received}`).join(" ");
  const news = await ask(`read ${asked}`, { stop }).catch(() => null);
  if (poll !== stop) return;
  for (const line of lines) line.take(news ? news[line.name] : LOST);
  read();
}

export class PolledSocket {
  constructor() {
    this.name = crypto.getRandomValues(new Uint32Array(3)).join("");
    this.sent = this.received = 0;
    this.isOpen = true;
    /** @type {Promise<unknown>} Requests may overtake each other, so each waits for the last. */
    this.queue = Promise.resolve();
    /** @type {((event: { data: ArrayBuffer }) => void) | null} */
    this.onmessage = null;
    /** @type {((event: { code: number }) => void) | null} */
    this.onclose = null;
    this.leave = () => ask(`close ${this.name} 0`, { keepalive: true }).catch(() => {});
    addEventListener("pagehide", this.leave);
  }

  /** @param {Uint8Array} message */
  send(message) {
    const number = this.sent++;
    const box = btoa(Array.from(message, (byte) => String.fromCharCode(byte)).join(""));
    this.queue = this.queue.then(() => ask(`send ${this.name} ${number}`, { box }));
    this.queue.then(
      () => {
        if (number > 0 || !this.isOpen) return;
        reading.add(this);
        read();
      },
      () => this.take(LOST),
    );
  }

  /**
   * The handlers run apart from the caller, so that an error in drawing stops no line.
   * @param {string | number | undefined} news A message, or the code that the line was closed with.
   */
  take(news) {
    if (typeof news === "string") {
      this.received++;
      const data = Uint8Array.from(atob(news), (letter) => letter.charCodeAt(0)).buffer;
      Promise.resolve().then(() => this.onmessage?.({ data }));
    } else if (news) {
      reading.delete(this);
      Promise.resolve().then(() => this.onclose?.({ code: news }));
    }
  }

  close() {
    this.isOpen = false;
    removeEventListener("pagehide", this.leave);
    if (reading.delete(this)) read();
    this.queue.then(this.leave, this.leave);
  }
}
