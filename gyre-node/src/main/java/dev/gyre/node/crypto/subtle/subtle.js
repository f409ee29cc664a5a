'use strict';
// crypto.subtle. It checks that a key may be used as asked, and leaves the work to the algorithm.

const { Buffer } = require('../../buffer/buffer');
const { illegalConstructor, invalidThis } = require('../../errors/errors');
const { defineInterface, requireArguments } = require('../../web/interface');
const { half } = require('../material');
const idl = require('./idl');
const { checkUsages, exportKey, importKey, keyFor, toJwk } = require('./importing');
const { definitionOf, normalize } = require('./registry');
const { supports } = require('./supports');

const { bytes, invalidAccess, onPool, syntaxError } = idl;
const native = () => binding('crypto/keys');

/**
 * @typedef {import('./idl').Algorithm} Algorithm
 * @typedef {(...args: unknown[]) => Promise<unknown>} Method
 */

/**
 * An algorithm that was normalized for an operation has the function for it.
 * @param {Algorithm} algorithm
 */
const doing = (algorithm) =>
  /** @type {Required<import('./idl').Definition>} */ (definitionOf(algorithm));

/** @type {(receiver: unknown, count: number, names: string) => void} */
function enter(receiver, count, names) {
  if (receiver !== subtle) throw invalidThis('SubtleCrypto');
  requireArguments(count, ...names.split(' '));
}

/** @type {(key: unknown, algorithm: Algorithm, usage: string) => import('./idl').Key} */
function use(key, algorithm, usage) {
  const slots = idl.key(key, 'key');
  const isAllowed = slots.usages.includes(usage);
  if (isAllowed && slots.algorithm.name === algorithm.name) {
    const { bytes: secret, handle } = slots.material;
    return /** @type {import('./idl').Key} */ ({
      bytes: secret,
      handle,
      algorithm: slots.algorithm,
    });
  }
  if (usage.startsWith('derive')) {
    throw invalidAccess(
      isAllowed ? 'Key algorithm mismatch' : `baseKey does not have ${usage} usage`,
    );
  }
  throw invalidAccess(
    usage === 'sign' || usage === 'verify'
      ? `Unable to use this key to ${usage}`
      : 'The requested operation is not valid for the provided key',
  );
}

/** @type {(given: unknown, key: unknown, data: Uint8Array, usage: string) => Promise<ArrayBuffer>} */
function crypt(given, key, data, usage) {
  const encrypts = usage === 'encrypt' || usage === 'wrapKey';
  const algorithm = normalize(given, usage, encrypts ? 'encrypt' : 'decrypt');
  return doing(algorithm).crypt(algorithm, use(key, algorithm, usage), data, encrypts);
}

/** @type {(algorithm: Algorithm, key: import('./idl').Key, bits: number | null) => Promise<ArrayBuffer>} */
function derive(algorithm, key, bits) {
  definitionOf(algorithm).checkLength?.(bits);
  return doing(algorithm).derive(algorithm, key, bits);
}

/** @type {(given: unknown, key: unknown, usage: string) => Promise<{ sharedKey: ArrayBuffer, ciphertext: ArrayBuffer }>} */
function encapsulate(given, key, usage) {
  const { handle } = use(key, normalize(given, 'encapsulate'), usage);
  return onPool((done) => native().encapsulate(done, handle));
}

/** @type {(given: unknown, key: unknown, ciphertext: unknown, usage: string) => Promise<ArrayBuffer>} */
function decapsulate(given, key, ciphertext, usage) {
  const data = bytes(ciphertext, 'ciphertext');
  const { handle } = use(key, normalize(given, 'decapsulate'), usage);
  return onPool((done) => native().decapsulate(done, handle, data));
}

/**
 * Checks how a key is to be imported, and returns a function that does so once it is there.
 * @type {(format: string, given: unknown, extractable: unknown, usages: unknown) => (data: unknown) => object}
 */
function importer(format, given, extractable, usages) {
  const wanted = idl.usages(usages, 'keyUsages');
  const algorithm = normalize(given, 'importKey');
  return (data) => importKey(format, data, algorithm, Boolean(extractable), wanted);
}

class SubtleCrypto {
  constructor() {
    throw illegalConstructor();
  }

  /** @type {Method} */
  async encrypt(algorithm, key, data) {
    enter(this, arguments.length, 'algorithm key data');
    return crypt(algorithm, key, bytes(data, 'data'), 'encrypt');
  }

  /** @type {Method} */
  async decrypt(algorithm, key, data) {
    enter(this, arguments.length, 'algorithm key data');
    return crypt(algorithm, key, bytes(data, 'data'), 'decrypt');
  }

  /** @type {Method} */
  async sign(given, key, data) {
    enter(this, arguments.length, 'algorithm key data');
    const message = bytes(data, 'data');
    const algorithm = normalize(given, 'sign');
    return doing(algorithm).sign(algorithm, use(key, algorithm, 'sign'), message);
  }

  /** @type {Method} */
  async verify(given, key, signature, data) {
    enter(this, arguments.length, 'algorithm key signature data');
    const [claimed, message] = [bytes(signature, 'signature'), bytes(data, 'data')];
    const algorithm = normalize(given, 'verify');
    return doing(algorithm).verify(algorithm, use(key, algorithm, 'verify'), message, claimed);
  }

  /** @type {Method} */
  async digest(given, data) {
    enter(this, arguments.length, 'algorithm data');
    const message = bytes(data, 'data');
    const algorithm = normalize(given, 'digest');
    return doing(algorithm).digest(algorithm, message);
  }

  /** @type {Method} */
  async generateKey(given, extractable, keyUsages) {
    enter(this, arguments.length, 'algorithm extractable keyUsages');
    const wanted = idl.usages(keyUsages, 'keyUsages');
    const algorithm = normalize(given, 'generateKey');
    const { generate, usages } = doing(algorithm);
    checkUsages(algorithm, Object.keys(usages), wanted);
    /** @param {string[]} allowed */
    const among = (allowed = []) => allowed.filter((usage) => wanted.includes(usage));
    const own = usages.secret ? wanted : among(usages.private);
    if (own.length === 0) throw syntaxError('Usages cannot be empty when creating a key.');
    const material = await generate(algorithm);
    const key = keyFor(material, algorithm, Boolean(extractable), own);
    if (!material.handle) return key;
    const other = half(native().toPublic(material.handle));
    return { publicKey: keyFor(other, algorithm, true, among(usages.public)), privateKey: key };
  }

  /** @type {Method} */
  async deriveKey(given, baseKey, derivedKeyType, extractable, keyUsages) {
    enter(this, arguments.length, 'algorithm baseKey derivedKeyType extractable keyUsages');
    const algorithm = normalize(given, 'deriveBits');
    const finish = importer('raw-secret', derivedKeyType, extractable, keyUsages);
    const target = normalize(derivedKeyType, 'keyLength');
    const key = use(baseKey, algorithm, 'deriveKey');
    return finish(await derive(algorithm, key, doing(target).keyLength(target)));
  }

  /** @type {Method} */
  async deriveBits(given, baseKey, length = null) {
    enter(this, arguments.length, 'algorithm baseKey');
    const bits = length === null ? null : idl.unsigned(length, 'length');
    const algorithm = normalize(given, 'deriveBits');
    return derive(algorithm, use(baseKey, algorithm, 'deriveBits'), bits);
  }

  /** @type {Method} */
  async importKey(format, keyData, algorithm, extractable, keyUsages) {
    enter(this, arguments.length, 'format keyData algorithm extractable');
    const form = idl.format(format, 'format');
    const data = form === 'jwk' ? toJwk(keyData) : bytes(keyData, 'keyData');
    return importer(form, algorithm, extractable, keyUsages)(data);
  }

  /** @type {Method} */
  async exportKey(format, key) {
    enter(this, arguments.length, 'format key');
    return exportKey(idl.format(format, 'format'), idl.key(key, 'key'));
  }

  /** @type {Method} */
  async wrapKey(format, key, wrappingKey, algorithm) {
    enter(this, arguments.length, 'format key wrappingKey wrapAlgorithm');
    const exported = exportKey(idl.format(format, 'format'), idl.key(key, 'key'));
    if (exported instanceof ArrayBuffer) {
      return crypt(algorithm, wrappingKey, new Uint8Array(exported), 'wrapKey');
    }
    // AES-KW takes whole blocks.
    const step = idl.key(wrappingKey, 'wrappingKey').algorithm.name === 'AES-KW' ? 8 : 1;
    const json = JSON.stringify(exported);
    const padded = json.padEnd(step * Math.ceil(json.length / step));
    return crypt(algorithm, wrappingKey, Buffer.from(padded), 'wrapKey');
  }

  /** @type {Method} */
  async unwrapKey(
    format,
    wrappedKey,
    unwrappingKey,
    algorithm,
    keyAlgorithm,
    extractable,
    keyUsages,
  ) {
    const names = 'format wrappedKey unwrappingKey unwrapAlgorithm unwrappedKeyAlgorithm';
    enter(this, arguments.length, `${names} extractable keyUsages`);
    const form = idl.format(format, 'format');
    const finish = importer(form, keyAlgorithm, extractable, keyUsages);
    const data = await crypt(
      algorithm,
      unwrappingKey,
      bytes(wrappedKey, 'wrappedKey'),
      'unwrapKey',
    );
    if (form !== 'jwk') return finish(data);
    let jwk;
    try {
      jwk = JSON.parse(Buffer.from(data).toString());
    } catch {
      throw idl.dataError('Invalid wrapped JWK key');
    }
    return finish(toJwk(jwk));
  }

  /** @type {Method} */
  async getPublicKey(key, keyUsages) {
    enter(this, arguments.length, 'key keyUsages');
    const { material, algorithm } = idl.key(key, 'key');
    if (material.type !== 'private') {
      throw (material.handle ? invalidAccess : idl.notSupported)('key must be a private key');
    }
    const other = half(native().toPublic(material.handle));
    return keyFor(other, algorithm, true, idl.usages(keyUsages, 'keyUsages'));
  }

  /** @type {Method} */
  async encapsulateBits(algorithm, key) {
    enter(this, arguments.length, 'algorithm key');
    return encapsulate(algorithm, key, 'encapsulateBits');
  }

  /** @type {Method} */
  async encapsulateKey(algorithm, key, sharedKeyAlgorithm, extractable, usages) {
    enter(this, arguments.length, 'algorithm key sharedKeyAlgorithm extractable usages');
    const finish = importer('raw-secret', sharedKeyAlgorithm, extractable, usages);
    const { sharedKey, ciphertext } = await encapsulate(algorithm, key, 'encapsulateKey');
    return { ciphertext, sharedKey: finish(sharedKey) };
  }

  /** @type {Method} */
  async decapsulateBits(algorithm, key, ciphertext) {
    enter(this, arguments.length, 'algorithm key ciphertext');
    return decapsulate(algorithm, key, ciphertext, 'decapsulateBits');
  }

  /** @type {Method} */
  async decapsulateKey(algorithm, key, ciphertext, sharedKeyAlgorithm, extractable, usages) {
    enter(this, arguments.length, 'algorithm key ciphertext sharedKeyAlgorithm extractable usages');
    const finish = importer('raw-secret', sharedKeyAlgorithm, extractable, usages);
    return finish(await decapsulate(algorithm, key, ciphertext, 'decapsulateKey'));
  }

  /** @type {(operation: unknown, algorithm: unknown, lengthOrAlgorithm?: unknown) => boolean} */
  static supports(operation, algorithm, lengthOrAlgorithm = null) {
    if (this !== SubtleCrypto) throw invalidThis('SubtleCrypto constructor');
    requireArguments(arguments.length, 'operation', 'algorithm');
    return supports(idl.string(operation, 'operation'), algorithm, lengthOrAlgorithm);
  }
}

defineInterface(SubtleCrypto);

/** @type {SubtleCrypto} */
const subtle = Object.create(SubtleCrypto.prototype);

module.exports = { SubtleCrypto, subtle };
