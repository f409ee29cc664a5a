'use strict';
// The globals of Web Crypto. Programs that only want random values do not load the rest.

const { illegalConstructor, invalidThis } = require('../errors/errors');
const { defineLazy } = require('../lazy/lazy');
const { defineInterface, requireArguments } = require('../web/interface');
const random = require('./random');

/** @param {unknown} receiver */
function check(receiver) {
  if (receiver !== crypto) throw invalidThis('Crypto');
}

class Crypto {
  constructor() {
    throw illegalConstructor();
  }

  get subtle() {
    check(this);
    return require('./subtle/subtle').subtle;
  }

  /** @param {ArrayBufferView} array */
  getRandomValues(array) {
    check(this);
    requireArguments(arguments.length, 'array');
    return random.getRandomValues(array);
  }

  randomUUID() {
    check(this);
    return random.randomUUID();
  }
}

defineInterface(Crypto);

/** @type {Crypto} */
const crypto = Object.create(Crypto.prototype);

const CryptoKey = () => require('./subtle/crypto-key').CryptoKey;

defineLazy(Crypto.prototype, { CryptoKey });

module.exports = { Crypto, crypto };

defineLazy(module.exports, {
  CryptoKey,
  SubtleCrypto: () => require('./subtle/subtle').SubtleCrypto,
});
