// The page's end of the encrypted link, which web/encryption.py describes.

import nacl from "tweetnacl";

const BLOCK = 1024;
const SPACE = 32;
const FROM_PAGE = 0;
const TO_PAGE = 1;

/** @type {nacl.BoxKeyPair | undefined} */
let keys;
// One pair lasts as long as the page: it is slow to make, and the server's is new for each socket.
export const ownKeys = () => (keys ??= nacl.box.keyPair());

export class Cipher {
  /** @param {ArrayBuffer} serverKey */
  constructor(serverKey) {
    this.key = nacl.box.before(new Uint8Array(serverKey), ownKeys().secretKey);
    this.counts = [0, 0];
  }

  /** @param {unknown} request */
  seal(request) {
    const json = new TextEncoder().encode(JSON.stringify(request));
    const padded = new Uint8Array(Math.ceil(json.length / BLOCK) * BLOCK).fill(SPACE);
    padded.set(json);
    return nacl.secretbox(padded, this.nonce(FROM_PAGE), this.key);
  }

  /** Null unless it is the server's next message. @param {ArrayBuffer} box */
  open(box) {
    const json = nacl.secretbox.open(new Uint8Array(box), this.nonce(TO_PAGE), this.key);
    return json && JSON.parse(new TextDecoder().decode(json));
  }

  /** @param {number} direction */
  nonce(direction) {
    const nonce = new Uint8Array(24);
    nonce[0] = direction;
    new DataView(nonce.buffer).setUint32(20, this.counts[direction]++);
    return nonce;
  }
}
