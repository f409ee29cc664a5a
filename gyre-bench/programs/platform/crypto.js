'use strict';
const assert = require('node:assert');
const crypto = require('node:crypto');

const key = crypto.randomBytes(32);
const small = crypto.randomBytes(100);
const large = crypto.randomBytes(1 << 20);
const pair = crypto.generateKeyPairSync('ec', { namedCurve: 'P-256' });

/** @param {Buffer} message */
async function roundTrip(message) {
  const iv = crypto.randomBytes(12);
  const cipher = crypto.createCipheriv('aes-256-gcm', key, iv);
  const sealed = cipher.update(message);
  cipher.final();
  const decipher = crypto.createDecipheriv('aes-256-gcm', key, iv).setAuthTag(cipher.getAuthTag());
  assert.strictEqual(decipher.update(sealed).length, message.length);
  decipher.final();
}

module.exports = {
  'AES-GCM, 100 bytes there and back': () => roundTrip(small),
  'AES-GCM, 1 MB there and back': () => roundTrip(large),
  'an ECDSA signature, made and checked': async () => {
    const signature = crypto.sign('sha256', small, pair.privateKey);
    assert.ok(crypto.verify('sha256', small, pair.publicKey, signature));
  },
};
