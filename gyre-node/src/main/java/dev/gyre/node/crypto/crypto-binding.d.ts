/** Returns its bytes at once, or works on the pool if it is given a callback. */
interface CryptoJob<Args extends unknown[]> {
  (...args: Args): ArrayBuffer;
  (...args: [...Args, callback: (result: ArrayBuffer | Error) => void]): void;
}

type Signing = [digest: string, data: Uint8Array, concatenated: boolean];
type Derivation = [algorithm: number, secret: Uint8Array, salt: Uint8Array, length: number];

interface Bindings {
  crypto: {
    /** The functions below take an algorithm as its index here. */
    algorithms: string[];
    hash(algorithm: number): Token<'Digest'>;
    hmac(algorithm: number, key: Uint8Array): Token<'Digest'>;
    update(state: Token<'Digest'>, data: ArrayBufferView): void;
    finish(state: Token<'Digest'>): ArrayBuffer;
    /** Not for an HMAC. */
    copy(state: Token<'Digest'>): Token<'Digest'>;
    equal(a: Uint8Array, b: Uint8Array): boolean;
    readPublicKey(form: string, der: Uint8Array): [algorithm: string, spki: ArrayBuffer];
    sign: CryptoJob<[...Signing, pkcs8: Uint8Array]>;
    verify: CryptoJob<[...Signing, spki: Uint8Array, signature: Uint8Array]>;
    digest: CryptoJob<[algorithm: number, data: ArrayBufferView]>;
    pbkdf2: CryptoJob<[...Derivation, iterations: number]>;
    hkdf: CryptoJob<[...Derivation, info: Uint8Array]>;
    random: CryptoJob<[size: number]>;
  };
}
