'use strict';
// Which ciphers there are, and the lengths that each takes.

const { invalidArgType } = require('../errors/errors');
const { validateInteger, validateObject } = require('../errors/validate');
const { MAX_INT } = require('./inputs');

const native = binding('crypto/cipher');

/** @typedef {ReturnType<typeof native.info>} Info */

/** @type {Record<string, [min: number, max: number] | undefined>} */
const IV_LENGTHS = { GCM: [1, 128], CCM: [7, 13], OCB: [1, 15] };

/** @type {Record<string, string | undefined>} */
const MODE_NAMES = { CFB8: 'cfb', POLY1305: 'stream' };

/** @type {(info: Info, length: number) => boolean} */
function takesIv({ mode, ivLength }, length) {
  const [min, max] = IV_LENGTHS[mode] ?? [ivLength, ivLength];
  return length >= min && length <= max;
}

/** @type {(info: Info, length: number) => boolean} */
function takesTag({ mode }, length) {
  if (length > 16) return false;
  if (mode === 'GCM') return length === 4 || length === 8 || length >= 12;
  if (mode === 'CCM') return length >= 4 && length % 2 === 0;
  return length >= (mode === 'OCB' ? 8 : 1);
}

const getCiphers = () => native.names();

/** @type {(nameOrNid: unknown, options?: { keyLength?: number, ivLength?: number }) => object | undefined} */
function getCipherInfo(nameOrNid, options = {}) {
  if (typeof nameOrNid !== 'string' && typeof nameOrNid !== 'number') {
    throw invalidArgType('nameOrNid', ['string', 'number'], nameOrNid);
  }
  validateObject(options, 'options');
  for (const name of /** @type {const} */ (['keyLength', 'ivLength'])) {
    if (options[name] !== undefined)
      validateInteger(options[name], `options.${name}`, ~MAX_INT, MAX_INT);
  }
  const found = getCiphers().find((name) =>
    typeof nameOrNid === 'number'
      ? native.info(name).nid === nameOrNid
      : name.toLowerCase() === nameOrNid.toLowerCase(),
  );
  if (!found) return undefined;
  const info = native.info(found);
  const { keyLength = info.keyLength, ivLength = info.ivLength } = options;
  if (keyLength !== info.keyLength || !takesIv(info, ivLength)) return undefined;
  const mode = MODE_NAMES[info.mode] ?? info.mode.toLowerCase();
  return {
    mode,
    name: info.name.toLowerCase(),
    nid: info.nid,
    ...(mode !== 'stream' && { blockSize: info.blockSize }),
    ...(ivLength > 0 && { ivLength }),
    keyLength,
  };
}

module.exports = { getCipherInfo, getCiphers, takesIv, takesTag };
