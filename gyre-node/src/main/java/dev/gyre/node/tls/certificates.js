'use strict';
// The forms in which a socket gives certificates.

const { Buffer } = require('../buffer/buffer');
const { X509Certificate } = require('node:crypto');

/** @param {ArrayBuffer} der */
const parse = (der) => new X509Certificate(Buffer.from(der));

/**
 * Returns the first as a plain object.
 * @param {ArrayBuffer[]} chain
 * @param {boolean} [linked] whether each leads to its issuer, and a root to itself
 */
function toPlain(chain, linked = false) {
  const parsed = chain.slice(0, linked ? undefined : 1).map(parse);
  /** @type {TlsOptions[]} */
  const plain = parsed.map((each) => each.toLegacyObject());
  for (const [i, each] of linked ? parsed.entries() : []) {
    const issuer = plain[i + 1] ?? (each.checkIssued(each) ? plain[i] : undefined);
    if (issuer) plain[i].issuerCertificate = issuer;
  }
  return plain[0] ?? {};
}

/** @param {ArrayBuffer[]} chain */
const toX509 = (chain) =>
  chain
    .map(parse)
    .reduceRight(
      (issuer, each) => Object.defineProperty(each, 'issuerCertificate', { value: issuer }),
      /** @type {InstanceType<typeof X509Certificate> | undefined} */ (undefined),
    );

module.exports = { toPlain, toX509 };
