// The line to the serving program. It comes back by itself, unless another tab has taken the seat.

import { Cipher, ownKeys } from "./cipher.js";
import { answers, PolledSocket } from "./polling.js";

/**
 * @typedef {import("./frame").Request} Request
 * @typedef {"" | "slow" | "lost" | "gone" | "displaced" | "stale"} Trouble "slow" says that plain requests will be used.
 * @typedef {object} Owner
 * @property {() => { token?: string | null, key?: string | null, saved?: string | null }} hello
 * @property {() => Request} look
 * @property {(parts: Partial<import("./frame").Frame>) => void} heard
 * @property {(trouble: Trouble) => void} troubled
 */

const STALE = 4000;
const DISPLACED = 4001;
const BEAT_MS = 4000;
const GONE_MS = 15_000;
const WAKING_MS = 1200;
// For a socket to open, and then for it to catch up with a plain request that was answered.
const OPENING_MS = 800;
const CATCHING_UP_MS = 500;

/** @type {boolean | undefined} Once either has been seen, for all of this page's connections. */
let socketsOpen;
let reloading = false;

export class Connection {
  /** @param {Owner} owner */
  constructor(owner) {
    this.owner = owner;
    /** @type {WebSocket | PolledSocket | null} */
    this.socket = null;
    /** @type {Cipher | null} */
    this.cipher = null;
    /** @type {Trouble} */
    this.trouble = "";
    this.lostAt = 0;
    this.timer = 0;
    this.knocking = new AbortController();
    // A phone that slept may hold a dead socket that looks open, so waking always tests it.
    /** @param {Event} event */
    this.wake = (event) => /** @type {PageTransitionEvent} */ (event).persisted === false || this.probe(WAKING_MS);
    this.isClosed = this.givenUp = false;
    this.listen("addEventListener");
    this.open();
  }

  open() {
    if (this.isClosed) return;
    this.drop();
    this.givenUp = false;
    // Firefox holds back each socket that follows a failed one, for up to a minute, so none is risked.
    if (this.lostAt) this.knock(() => this.dial());
    else this.dial();
  }

  /** For good. */
  close() {
    this.isClosed = true;
    this.listen("removeEventListener");
    this.drop();
  }

  /** @param {Request} request */
  send(request) {
    if (this.cipher) this.socket?.send(this.cipher.seal(request));
  }

  /** @param {"addEventListener" | "removeEventListener"} verb */
  listen(verb) {
    document[verb]("visibilitychange", this.wake);
    for (const name of ["pageshow", "online"]) window[verb](name, this.wake);
  }

  /** @param {() => void} next If the program answers a plain request. */
  knock(next) {
    this.knocking.abort();
    const knocking = new AbortController();
    this.knocking = knocking;
    this.later(() => this.closed(0), BEAT_MS);
    answers(knocking).then((yes) => knocking.signal.aborted || (yes ? next() : this.closed(0)));
  }

  dial() {
    if (socketsOpen === false) return this.begin(new PolledSocket());
    let socket;
    try {
      socket = new WebSocket(`ws://${location.host}${location.pathname}`);
    } catch {
      return this.knock(() => this.fallBack());
    }
    this.socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      socketsOpen = true;
      this.knocking.abort();
      this.begin(socket);
    };
    socket.onclose = () => this.knock(() => this.fallBack());
    // The keys are slow to make, so that is done while the socket opens.
    ownKeys();
    this.later(() => this.knock(() => this.later(() => this.fallBack(), CATCHING_UP_MS)), OPENING_MS);
  }

  fallBack() {
    this.drop();
    socketsOpen ??= false;
    this.begin(new PolledSocket());
    this.report("slow");
  }

  /** @param {WebSocket | PolledSocket} socket */
  begin(socket) {
    this.socket = socket;
    socket.onmessage = (/** @type {{ data: ArrayBuffer }} */ { data }) =>
      this.cipher ? this.receive(this.cipher.open(data)) : this.greet(data);
    socket.onclose = (/** @type {{ code: number }} */ { code }) => this.closed(code);
    socket.send(ownKeys().publicKey);
    this.later(() => this.closed(0), BEAT_MS);
  }

  /** @param {ArrayBuffer} serverKey */
  greet(serverKey) {
    this.cipher = new Cipher(serverKey);
    const { version } = document.documentElement.dataset;
    this.send({ type: "hello", version, ...this.owner.hello(), look: this.owner.look() });
  }

  /** @param {Partial<import("./frame").Frame> | null} parts */
  receive(parts) {
    if (!parts) return this.closed(0);
    this.lostAt = 0;
    this.later(() => this.probe(BEAT_MS), BEAT_MS);
    if (this.trouble) this.report("");
    this.owner.heard(parts);
  }

  /** A look is always answered. @param {number} patience */
  probe(patience) {
    if (this.givenUp) return;
    if (!this.cipher) return this.open();
    this.send(this.owner.look());
    this.later(() => this.closed(0), patience);
  }

  /** @param {number} code */
  closed(code) {
    this.drop();
    const first = !this.lostAt;
    this.lostAt ||= Date.now();
    this.givenUp = code === STALE || code === DISPLACED;
    if (code === STALE && reloadOnce()) return;
    if (this.givenUp) return this.report(code === STALE ? "stale" : "displaced");
    const long = Date.now() - this.lostAt > GONE_MS;
    this.later(() => this.open(), first ? 100 : long ? 1000 : 700);
    this.report(long ? "gone" : "lost");
  }

  /** Comes last, since the owner may answer it with `close`. @param {Trouble} trouble */
  report(trouble) {
    this.trouble = trouble;
    this.owner.troubled(trouble);
  }

  drop() {
    clearTimeout(this.timer);
    this.knocking.abort();
    if (!this.socket) return;
    Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.socket = this.cipher = null;
  }

  /** @param {() => void} next @param {number} milliseconds */
  later(next, milliseconds) {
    clearTimeout(this.timer);
    this.timer = setTimeout(next, milliseconds);
  }
}

/** False if a reload has already brought this same version. */
function reloadOnce() {
  const { version } = document.documentElement.dataset;
  if (history.state?.reloaded === version) return reloading;
  history.replaceState({ ...history.state, reloaded: version }, "");
  reloading = true;
  location.reload();
  return true;
}
