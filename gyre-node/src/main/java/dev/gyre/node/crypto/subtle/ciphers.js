'use strict';
// AES and ChaCha20-Poly1305.

const { secret } = require('../material');
const idl = require('./idl');

const { bytes, checked, dataError, onPool, operationError } = idl;
const native = () => binding('crypto/cipher');

/** @typedef {import('./idl').Definition} Definition */

const NONE = new Uint8Array(0);
const WRAPPING = ['wrapKey', 'unwrapKey'];
const AES_LENGTHS = [128, 192, 256];

/** @param {number} bits */
const randomKey = async (bits) =>
  secret(await onPool((done) => binding('crypto').random(done, bits / 8)));

/** @type {(member: string, length: number) => import('./idl').Converter} */
const exactly = (member, length) =>
  checked(
    bytes,
    (value) =>
      value.length !== length &&
      operationError(`algorithm.${member} must contain exactly ${length} bytes`),
  );

/** @type {(name: string, iv: import('./idl').Converter, lengths: number[]) => import('./idl').Dictionary} */
const authenticated = (name, iv, lengths) => ({
  'additionalData?': bytes,
  iv,
  'tagLength?': checked(
    idl.octet,
    (bits) =>
      !lengths.includes(bits) && operationError(`${bits} is not a valid ${name} tag length`),
  ),
});

/** @type {(cipherFor: (key: Uint8Array) => string, hasTag: boolean) => Definition['crypt']} */
const crypting = (cipherFor, hasTag) => async (algorithm, key, data, encrypts) => {
  const tagLength = hasTag ? (algorithm.tagLength ?? 128) / 8 : 0;
  if (!encrypts && data.length < tagLength) throw operationError('The provided data is too small.');
  const { iv = new Uint8Array(8).fill(0xa6), additionalData = NONE } = algorithm;
  return onPool((done) => {
    const crypter = native().start(cipherFor(key.bytes), encrypts, key.bytes, iv, tagLength);
    if (hasTag) native().associate(crypter, additionalData);
    native().whole(done, crypter, encrypts, data, tagLength);
  });
};

const aesLength = checked(
  idl.short,
  (bits) =>
    !AES_LENGTHS.includes(bits) && operationError('AES key length must be 128, 192, or 256 bits'),
);

/** @type {(mode: string, parameters?: import('./idl').Dictionary) => Definition} */
const aes = (mode, parameters) => ({
  operations: {
    generateKey: { length: aesLength },
    keyLength: { length: aesLength },
    importKey: {},
    exportKey: {},
    ...(parameters ? { encrypt: parameters, decrypt: parameters } : { wrapKey: {}, unwrapKey: {} }),
  },
  usages: { secret: parameters ? ['encrypt', 'decrypt', ...WRAPPING] : WRAPPING },
  rawFormats: mode === 'OCB' ? ['raw-secret'] : ['raw-secret', 'raw'],
  kty: 'oct',
  alg: ({ length }) => `A${length}${mode}`,
  keyLength: ({ length }) => length,
  generate: ({ length }) => randomKey(length),
  describe(_, { bytes: { length } }) {
    if (!AES_LENGTHS.includes(8 * length)) throw dataError('Invalid key length');
    return { length: 8 * length };
  },
  crypt: crypting(
    ({ length }) => (mode === 'KW' ? `aes${8 * length}-wrap` : `aes-${8 * length}-${mode}`),
    mode === 'GCM' || mode === 'OCB',
  ),
});

/** @type {(name: string, max: number) => import('./idl').Converter} */
const nonce = (name, max) =>
  checked(
    bytes,
    ({ length }) =>
      (length === 0 || length > max) &&
      operationError(`${name} algorithm.iv must be between 1 and ${max} bytes`),
  );

const chacha = authenticated('ChaCha20-Poly1305', exactly('iv', 12), [128]);

/** @type {Record<string, Definition>} */
const ciphers = {
  'AES-CBC': aes('CBC', { iv: exactly('iv', 16) }),
  'AES-GCM': aes(
    'GCM',
    authenticated('AES-GCM', nonce('AES-GCM', 128), [32, 64, 96, 104, 112, 120, 128]),
  ),
  'AES-OCB': aes('OCB', authenticated('AES-OCB', nonce('AES-OCB', 15), [64, 96, 128])),
  'AES-KW': aes('KW'),

  'AES-CTR': {
    ...aes('CTR', {
      counter: exactly('counter', 16),
      length: checked(
        idl.octet,
        (bits) =>
          (bits < 1 || bits > 128) &&
          operationError('AES-CTR algorithm.length must be between 1 and 128'),
      ),
    }),
    crypt: ({ counter, length }, key, data, encrypts) =>
      onPool((done) => {
        if (data.length > 16 * 2 ** length) throw new RangeError('The counter would repeat');
        native().whole(done, native().startCounter(key.bytes, counter, length), encrypts, data, 0);
      }),
  },

  'ChaCha20-Poly1305': {
    operations: {
      generateKey: {},
      keyLength: {},
      importKey: {},
      exportKey: {},
      encrypt: chacha,
      decrypt: chacha,
    },
    usages: { secret: ['encrypt', 'decrypt', ...WRAPPING] },
    rawFormats: ['raw-secret'],
    kty: 'oct',
    alg: () => 'C20P',
    keyLength: () => 256,
    generate: () => randomKey(256),
    describe(_, key) {
      if (key.bytes.length !== 32) throw dataError('Invalid key length');
      return {};
    },
    crypt: crypting(() => 'chacha20-poly1305', true),
  },
};

module.exports = { ciphers, randomKey };
