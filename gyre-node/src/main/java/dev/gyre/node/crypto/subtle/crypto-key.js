'use strict';

const { illegalConstructor } = require('../../errors/errors');
const { links } = require('../../lazy/lazy');
const { cloneable } = require('../../messaging/cloneable');
const { defineInterface, showFields } = require('../../web/interface');
const { cryptoKeys } = require('../material');

/** @typedef {import('../material').Slots} Slots */

/**
 * The copies that a program sees, and may change to no effect.
 * @type {WeakMap<object, { algorithm: object, usages: string[] }>}
 */
const views = new WeakMap();

/** @param {Slots} slots */
function copyOf({ algorithm: original, usages }) {
  const algorithm = { ...original };
  if (algorithm.hash) algorithm.hash = { ...algorithm.hash };
  if (algorithm.publicExponent) algorithm.publicExponent = algorithm.publicExponent.slice();
  return { algorithm, usages: [...usages] };
}

/** @param {object} key */
function viewOf(key) {
  const view = views.get(key) ?? copyOf(cryptoKeys.of(key));
  views.set(key, view);
  return view;
}

class CryptoKey {
  constructor() {
    throw illegalConstructor();
  }

  get type() {
    return cryptoKeys.of(this).material.type;
  }

  get extractable() {
    return cryptoKeys.of(this).extractable;
  }

  get algorithm() {
    return viewOf(this).algorithm;
  }

  get usages() {
    return viewOf(this).usages;
  }
}

/** @param {unknown} key */
function fieldsOf(key) {
  const slots = cryptoKeys.of(key);
  return { type: slots.material.type, extractable: slots.extractable, ...copyOf(slots) };
}

defineInterface(CryptoKey);
showFields(CryptoKey, fieldsOf);

/** @type {(slots: Slots) => CryptoKey} */
function makeKey(slots) {
  const key = Object.create(CryptoKey.prototype);
  cryptoKeys.attach(key, slots);
  return key;
}

links.isCryptoKey = cryptoKeys.has;

cloneable('crypto/subtle/crypto-key', {
  pack: (object) => (cryptoKeys.has(object) ? cryptoKeys.of(object) : undefined),
  unpack: makeKey,
});

module.exports = { CryptoKey, fieldsOf, makeKey };
