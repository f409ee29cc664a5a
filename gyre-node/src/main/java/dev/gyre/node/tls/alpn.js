'use strict';
// Names of protocols, as a list and in the form that they are sent in: each after its length.

const { Buffer } = require('../buffer/buffer');

/**
 * @param {unknown} protocols
 * @param {{ ALPNProtocols?: Buffer }} out
 */
function convertALPNProtocols(protocols, out) {
  if (ArrayBuffer.isView(protocols)) {
    const { buffer, byteOffset, byteLength } = protocols;
    out.ALPNProtocols = Buffer.from(new Uint8Array(buffer, byteOffset, byteLength));
  } else if (Array.isArray(protocols)) {
    out.ALPNProtocols = Buffer.concat(protocols.flatMap(withLength));
  }
}

/**
 * @param {string} name
 * @param {number} index
 */
function withLength(name, index) {
  const bytes = Buffer.from(name);
  if (bytes.length <= 255) return [Buffer.of(bytes.length), bytes];
  const message =
    `The byte length of the protocol at index ${index} exceeds the maximum length. ` +
    `It must be <= 255. Received ${bytes.length}`;
  throw require('../errors/errors').coded(RangeError, 'ERR_OUT_OF_RANGE', message);
}

/** @param {unknown} protocols in either form */
function namesOf(protocols) {
  /** @type {{ ALPNProtocols?: Buffer }} */
  const out = {};
  convertALPNProtocols(protocols, out);
  const names = [];
  for (let rest = out.ALPNProtocols; rest?.length; rest = rest.subarray(1 + rest[0])) {
    if (rest[0] > 0) names.push(rest.toString('latin1', 1, 1 + rest[0]));
  }
  return names;
}

/** @param {TlsOptions} options */
function checkAlpn({ ALPNCallback, ALPNProtocols }) {
  if (!ALPNCallback) return;
  require('../errors/validate').validateFunction(ALPNCallback, 'options.ALPNCallback');
  if (!ALPNProtocols) return;
  const message = 'The ALPNCallback and ALPNProtocols TLS options are mutually exclusive';
  throw require('../errors/errors').coded(
    TypeError,
    'ERR_TLS_ALPN_CALLBACK_WITH_PROTOCOLS',
    message,
  );
}

module.exports = { checkAlpn, convertALPNProtocols, namesOf };
