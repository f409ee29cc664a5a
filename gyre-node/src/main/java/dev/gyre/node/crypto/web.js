'use strict';
// The global `crypto`.

const { algorithmOf, binary } = require('./inputs');
const random = require('./random');

const DIGESTS = ['SHA-1', 'SHA-256', 'SHA-384', 'SHA-512', 'SHA3-256', 'SHA3-384', 'SHA3-512'];

class SubtleCrypto {
  /**
   * @param {string | { name: string }} algorithm
   * @param {unknown} data
   */
  digest(algorithm, data) {
    return new Promise((resolve, reject) => {
      const bytes = binary(data, 'data');
      const name = `${typeof algorithm === 'object' ? algorithm?.name : algorithm}`.toUpperCase();
      if (!DIGESTS.includes(name)) {
        throw new DOMException('Unrecognized algorithm name', 'NotSupportedError');
      }
      binding('crypto').digest(
        (error, result) => (error ? reject(error) : resolve(result)),
        algorithmOf(name, 'algorithm'),
        bytes,
      );
    });
  }
}

const subtle = new SubtleCrypto();

class Crypto {
  get subtle() {
    return subtle;
  }

  /** @param {ArrayBufferView} array */
  getRandomValues(array) {
    return random.getRandomValues(array);
  }

  randomUUID() {
    return random.randomUUID();
  }
}

for (const { name, prototype } of [Crypto, SubtleCrypto]) {
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
}

module.exports = { crypto: new Crypto() };
