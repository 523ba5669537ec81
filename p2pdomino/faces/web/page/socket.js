// The line to the serving program. It comes back by itself, unless another tab has taken the seat.

import { Cipher, ownKeys } from "./cipher.js";
import { linkKey, rememberInTab, savedToken, takeKeyFromAddress } from "./memory.js";

/** @typedef {import("./frame").Request} Request @typedef {"" | "lost" | "gone" | "displaced" | "stale"} Trouble */

const STALE = 4000;
const DISPLACED = 4001;
const BEAT_MS = 4000;
const GONE_MS = 15_000;

export class Connection {
  /** @param {() => Request} look @param {(parts: Partial<import("./frame").Frame>) => void} heard @param {(trouble: Trouble) => void} troubled */
  constructor(look, heard, troubled) {
    this.look = look;
    this.heard = heard;
    this.troubled = troubled;
    /** @type {WebSocket | null} */
    this.socket = null;
    /** @type {Cipher | null} */
    this.cipher = null;
    this.lostAt = 0;
    this.givenUp = false;
    this.timer = 0;
    // A phone that slept may hold a dead socket that looks open, so waking always tests it.
    document.addEventListener("visibilitychange", () => this.probe(1200));
    addEventListener("pageshow", (event) => event.persisted && this.probe(1200));
    // An address that differs only in its key loads nothing by itself.
    addEventListener("hashchange", () => this.open());
    addEventListener("online", () => this.probe(1200));
    this.open();
  }

  open() {
    this.drop();
    this.givenUp = false;
    takeKeyFromAddress();
    const socket = new WebSocket(`ws://${location.host}${location.pathname}`);
    const { publicKey } = ownKeys();
    this.socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => socket.send(publicKey);
    socket.onmessage = ({ data }) => (this.cipher ? this.receive(this.cipher.open(data)) : this.greet(data));
    socket.onclose = (event) => this.closed(event.code);
    this.later(() => this.closed(0), BEAT_MS);
  }

  /** @param {ArrayBuffer} serverKey */
  greet(serverKey) {
    this.cipher = new Cipher(serverKey);
    const { version } = document.documentElement.dataset;
    const [token, key] = [history.state?.token, linkKey()];
    this.send({ type: "hello", version, token, key, saved: savedToken(), look: this.look() });
  }

  /** @param {Partial<import("./frame").Frame> | null} parts */
  receive(parts) {
    if (!parts) return this.closed(0);
    if (this.lostAt) this.troubled("");
    this.lostAt = 0;
    this.later(() => this.probe(BEAT_MS), BEAT_MS);
    this.heard(parts);
  }

  /** @param {Request} request */
  send(request) {
    if (this.cipher) this.socket?.send(this.cipher.seal(request));
  }

  /** A look is always answered. @param {number} patience */
  probe(patience) {
    if (this.givenUp) return;
    if (!this.cipher || this.socket?.readyState !== WebSocket.OPEN) return this.open();
    this.send(this.look());
    this.later(() => this.closed(0), patience);
  }

  /** @param {number} code */
  closed(code) {
    this.drop();
    const first = !this.lostAt;
    this.lostAt ||= Date.now();
    const { version } = document.documentElement.dataset;
    if (code === STALE && history.state?.reloaded !== version) {
      rememberInTab({ reloaded: version });
      return location.reload();
    }
    this.givenUp = code === STALE || code === DISPLACED;
    if (this.givenUp) return this.troubled(code === STALE ? "stale" : "displaced");
    const long = Date.now() - this.lostAt > GONE_MS;
    this.troubled(long ? "gone" : "lost");
    this.later(() => this.open(), first ? 100 : long ? 2000 : 700);
  }

  drop() {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = this.cipher = null;
  }

  /** @param {() => void} next @param {number} milliseconds */
  later(next, milliseconds) {
    clearTimeout(this.timer);
    this.timer = setTimeout(next, milliseconds);
  }
}
