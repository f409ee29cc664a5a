'use strict';
// Reads the requests for a certificate that HTML's keygen element made.

const { Buffer } = require('../buffer/buffer');
const { textOrBinary } = require('./inputs');

/** @typedef {[spkac: unknown, encoding?: string]} Arguments */

/** @param {Arguments} args */
const read = (...[spkac, encoding]) =>
  binding('crypto/certificate').readRequest(textOrBinary(spkac, 'spkac', encoding));

/** @param {string | undefined} text */
const bytesOrNothing = (text) => (text === undefined ? '' : Buffer.from(text, 'latin1'));

const methods = {
  /** @param {Arguments} args */
  verifySpkac: (...args) => read(...args)?.valid ?? false,
  /** @param {Arguments} args */
  exportPublicKey: (...args) => bytesOrNothing(read(...args)?.publicKey),
  /** @param {Arguments} args */
  exportChallenge: (...args) => bytesOrNothing(read(...args)?.challenge),
};

/** @returns {unknown} */
function Certificate() {
  return new.target ? undefined : Reflect.construct(Certificate, []);
}

Object.assign(Certificate, methods);
Object.assign(Certificate.prototype, methods);

module.exports = { Certificate };
