// The part of tweetnacl that the page uses. The library is fetched when the package is built.

type Bytes = Uint8Array<ArrayBuffer>;
export interface KeyPair {
  publicKey: Bytes;
  secretKey: Bytes;
}

declare global {
  const nacl: {
    box: { keyPair(): KeyPair; before(theirs: Bytes, own: Bytes): Bytes };
    secretbox: {
      (message: Bytes, nonce: Bytes, key: Bytes): Bytes;
      open(box: Bytes, nonce: Bytes, key: Bytes): Bytes | null;
    };
  };
}
