'use strict';
// The algorithms whose keys come in pairs.

const { validateInteger } = require('../../errors/validate');
const { half } = require('../material');
const idl = require('./idl');

const { bytes, checked, dataError, hash, hashOf, invalidAccess, onPool, operationError } = idl;
const native = () => binding('crypto/keys');

/**
 * @typedef {import('./idl').Definition} Definition
 * @typedef {import('./idl').Dictionary} Dictionary
 * @typedef {import('./idl').Algorithm} Algorithm
 * @typedef {import('../material').Handle} Handle
 */

const NONE = new Uint8Array(0);
const OAEP = 4;
const PSS = 6;

/** @param {(done: JobCallback<Handle>) => unknown} start */
const generating = async (start) => half(await onPool(start));

/** @type {(handle: Handle, type: string) => void} */
function requireType(handle, type) {
  if (native().type(handle) !== type) throw dataError('Invalid key type');
}

/**
 * Completes the definition of a kind of key with what is done with it.
 * @type {(keys: Definition, use: Definition) => Definition}
 */
const combine = (keys, use) => ({
  ...keys,
  ...use,
  operations: { ...keys.operations, ...use.operations, exportKey: {} },
});

/** @type {(alg: (bits: string) => string) => Definition} */
const rsa = (alg) => ({
  operations: {
    generateKey: { hash, modulusLength: idl.unsigned, publicExponent: idl.bigInteger },
    importKey: { hash },
  },
  kty: 'RSA',
  alg: ({ hash: { name } }) => (name.startsWith('SHA-') ? alg(name.slice(4)) : undefined),
  generate({ modulusLength, publicExponent }) {
    const exponent = [...publicExponent].reduce((sum, digit) => 256 * sum + digit, 0);
    if (exponent >= 2 ** 32) {
      throw operationError('The publicExponent must be equivalent to an unsigned 32-bit value');
    }
    return generating((done) => native().generateRsa(done, modulusLength, exponent, false));
  },
  describe(algorithm, { handle }) {
    requireType(handle, 'rsa');
    const { modulusLength } = native().details(handle);
    const publicExponent = new Uint8Array(native().members(handle).e);
    return { modulusLength, publicExponent, hash: algorithm.hash };
  },
});

const namedCurve = checked(
  idl.string,
  (name) =>
    !['P-256', 'P-384', 'P-521'].includes(name) && idl.notSupported('Unrecognized namedCurve'),
);

/** @type {Definition} */
const ec = {
  operations: { generateKey: { namedCurve }, importKey: { namedCurve } },
  rawFormats: ['raw', 'raw-public'],
  kty: 'EC',
  generate: (algorithm) =>
    generating((done) => native().generateEc(done, algorithm.namedCurve, false)),
  describe(algorithm, { handle }) {
    requireType(handle, 'ec');
    if (!native().isConsistent(handle)) throw dataError('Invalid keyData');
    const curve = require('../jwk').CURVES[String(native().details(handle).namedCurve)];
    if (curve !== algorithm.namedCurve) throw dataError('Named curve mismatch');
    return { namedCurve: curve };
  },
};

/**
 * Keys that are plain strings of bytes, and have the algorithm's name for their type.
 * @type {(kty: string | undefined, ...rawFormats: string[]) => Definition}
 */
const raw = (kty, ...rawFormats) => ({
  operations: { generateKey: {}, importKey: {} },
  rawFormats,
  kty,
  generate: ({ name }) => generating((done) => native().generateRaw(done, name.toLowerCase())),
  describe({ name }, { handle }) {
    requireType(handle, name.toLowerCase());
    return {};
  },
});

/** @type {(parameters: Dictionary, how: (algorithm: Algorithm, key: import('./idl').Key) => object) => Definition} */
function signing(parameters, how) {
  /** @type {(algorithm: Algorithm, key: import('./idl').Key, data: Uint8Array) => Parameters<Bindings['crypto/keys']['sign']>[2]} */
  const request = (algorithm, key, data) => {
    const { context = NONE } = algorithm;
    return { data, context, hashed: false, concatenated: true, ...how(algorithm, key) };
  };
  return {
    operations: { sign: parameters, verify: parameters },
    usages: { public: ['verify'], private: ['sign'] },
    sign: (algorithm, key, data) =>
      onPool((done) => native().sign(done, key.handle, request(algorithm, key, data))),
    verify: (algorithm, key, data, signature) =>
      onPool((done) => native().verify(done, key.handle, request(algorithm, key, data), signature)),
  };
}

const pss = signing({ saltLength: idl.unsigned }, ({ saltLength }, key) => {
  const algorithm = hashOf(key.algorithm);
  const room =
    Math.ceil((key.algorithm.modulusLength - 1) / 8) - binding('crypto').size(algorithm) - 2;
  validateInteger(saltLength, 'algorithm.saltLength', 0, room);
  return { algorithm, padding: PSS, saltLength };
});

/** @type {Definition} */
const oaep = {
  operations: { encrypt: { 'label?': bytes }, decrypt: { 'label?': bytes } },
  usages: { public: ['encrypt', 'wrapKey'], private: ['decrypt', 'unwrapKey'] },
  crypt({ label = NONE }, key, data, encrypts) {
    const how = {
      encrypts,
      withPrivate: !encrypts,
      padding: OAEP,
      hash: hashOf(key.algorithm),
      label,
    };
    return onPool((done) => native().crypt(done, key.handle, how, data));
  },
};

/** @type {(name: string) => Definition} */
const agreeing = (name) => ({
  operations: {
    deriveBits: {
      public: checked(idl.key, ({ material, algorithm }) => {
        if (material.type !== 'public')
          return invalidAccess('algorithm.public must be a public key');
        return algorithm.name !== name && invalidAccess('key algorithm mismatch');
      }),
    },
  },
  usages: { public: [], private: ['deriveKey', 'deriveBits'] },
  async derive({ public: peer }, key, bits) {
    if (peer.algorithm.namedCurve !== key.algorithm.namedCurve)
      throw invalidAccess('Named curve mismatch');
    /** @type {ArrayBuffer} */
    const shared = await onPool((done) => native().agree(done, key.handle, peer.material.handle));
    if (bits === null) return shared;
    if (bits > 8 * shared.byteLength) throw operationError('derived bit length is too small');
    const kept = new Uint8Array(shared.slice(0, Math.ceil(bits / 8)));
    if (bits % 8 !== 0) kept[kept.length - 1] &= 0xff00 >> (bits % 8);
    return kept.buffer;
  },
});

/** @type {Definition} */
const encapsulating = {
  operations: { encapsulate: {}, decapsulate: {} },
  usages: {
    public: ['encapsulateKey', 'encapsulateBits'],
    private: ['decapsulateKey', 'decapsulateBits'],
  },
};

/** @type {(keys: Definition, parameters: Dictionary) => Definition} */
const selfHashing = (keys, parameters) => ({
  ...combine(
    keys,
    signing(parameters, () => ({})),
  ),
  alg: ({ name }) => name,
});

const okp = raw('OKP', 'raw', 'raw-public');
const mlDsa = selfHashing(raw('AKP', 'raw-public', 'raw-seed'), { 'context?': bytes });
const mlKem = combine(raw(undefined, 'raw-public', 'raw-seed'), encapsulating);

/** @type {Record<string, Definition>} */
const pairs = {
  'RSASSA-PKCS1-v1_5': combine(
    rsa((bits) => `RS${bits}`),
    signing({}, (_, key) => ({ algorithm: hashOf(key.algorithm) })),
  ),
  'RSA-PSS': combine(
    rsa((bits) => `PS${bits}`),
    pss,
  ),
  'RSA-OAEP': combine(
    rsa((bits) => (bits === '1' ? 'RSA-OAEP' : `RSA-OAEP-${bits}`)),
    oaep,
  ),
  ECDSA: combine(
    ec,
    signing({ hash }, (algorithm) => ({ algorithm: hashOf(algorithm) })),
  ),
  ECDH: combine(ec, agreeing('ECDH')),
  Ed25519: selfHashing(okp, {}),
  Ed448: selfHashing(okp, { 'context?': bytes }),
  X25519: combine(okp, agreeing('X25519')),
  X448: combine(okp, agreeing('X448')),
  'ML-DSA-44': mlDsa,
  'ML-DSA-65': mlDsa,
  'ML-DSA-87': mlDsa,
  'ML-KEM-512': mlKem,
  'ML-KEM-768': mlKem,
  'ML-KEM-1024': mlKem,
};

module.exports = { pairs };
