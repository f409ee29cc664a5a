'use strict';
// SubtleCrypto.supports(): makes the checks of an operation that need no key.

const { definitionOf, normalize } = require('./registry');

const PLAIN = ['encrypt', 'decrypt', 'sign', 'verify', 'digest', 'importKey', 'exportKey'];

/** @type {(given: unknown, bits: any) => void} */
const checkDerivation = (given, bits) =>
  definitionOf(normalize(given, 'deriveBits')).checkLength?.(bits);

/**
 * Returns whether a shared secret of 256 bits can become a key.
 * @param {unknown} given
 */
function takesSharedSecret(given) {
  const algorithm = normalize(given, 'importKey');
  return Boolean(definitionOf(algorithm).usages?.secret) && (algorithm.length ?? 256) === 256;
}

/**
 * Returns something true, or else it returns false or throws.
 * @type {(operation: string, given: unknown, other: unknown) => unknown}
 */
function check(operation, given, other) {
  switch (operation) {
    case 'generateKey': {
      const algorithm = normalize(given, operation);
      return definitionOf(algorithm).keyLength?.(algorithm) ?? true;
    }
    case 'deriveBits':
      checkDerivation(given, other);
      return true;
    case 'deriveKey': {
      const target = normalize(other, 'keyLength');
      checkDerivation(given, definitionOf(target).keyLength?.(target));
      return true;
    }
    case 'wrapKey':
      return normalize(given, operation, 'encrypt') && normalize(other, 'exportKey');
    case 'unwrapKey':
      return normalize(given, operation, 'decrypt') && normalize(other, 'importKey');
    case 'getPublicKey':
      return definitionOf(normalize(given, 'exportKey')).usages?.public;
    case 'encapsulateBits':
    case 'decapsulateBits':
      return normalize(given, 'encapsulate');
    case 'encapsulateKey':
    case 'decapsulateKey':
      return normalize(given, 'encapsulate') && takesSharedSecret(other);
    default:
      return PLAIN.includes(operation) && normalize(given, operation);
  }
}

/** @type {(operation: string, given: unknown, other: unknown) => boolean} */
function supports(operation, given, other) {
  try {
    return Boolean(check(operation, given, other));
  } catch {
    return false;
  }
}

module.exports = { supports };
