'use strict';
// The authorities that a context trusts unless it names its own.

const { Buffer } = require('../buffer/buffer');
const { validateArray, validateString } = require('../errors/validate');

const native = binding('tls');
const { flags } = binding('process');
const errors = () => require('../errors/errors');

/** Where the systems of Debian, Red Hat, SUSE and Alpine keep theirs. */
const SYSTEM_FILES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
  '/etc/ssl/cert.pem',
];

const withBundled = !flags['use-openssl-ca'];
const withSystem =
  !withBundled || (flags['use-system-ca'] ?? process.env.NODE_USE_SYSTEM_CA === '1');

/** @param {string} path */
const read = (path) => native.split(require('../fs/fs').readFileSync(path));

function readExtra() {
  const path = native.extraCertificates;
  try {
    return path ? read(path) : [];
  } catch (error) {
    const { code, message } = /** @type {NodeJS.ErrnoException} */ (error);
    const reason = code === 'ENOENT' ? 'No such file or directory' : message;
    const warning = `Warning: Ignoring extra certs from \`${path}\`, load failed: ${reason}\n`;
    require('../process/output').write(2, warning);
    return [];
  }
}

function readSystem() {
  const { existsSync } = require('../fs/fs');
  const named = process.env.SSL_CERT_FILE;
  const path = (named ? [named] : SYSTEM_FILES).find((each) => existsSync(each));
  return path ? read(path) : [];
}

/** @returns {string[]} */
const added = () => [...(withSystem ? listOf('system') : []), ...listOf('extra')];

/** @type {Record<string, () => string[]>} */
const sources = {
  bundled: () => native.bundledRoots(),
  system: readSystem,
  extra: readExtra,
  default: () => [...(withBundled ? listOf('bundled') : []), ...added()],
};

/** @type {Record<string, readonly string[]>} */
const lists = {};

/** @param {string} type */
const listOf = (type) => (lists[type] ??= Object.freeze(sources[type]()));

function getCACertificates(type = 'default') {
  validateString(type, 'type');
  if (!Object.hasOwn(sources, type)) throw errors().invalidArgValue('type', type);
  return listOf(type);
}

/** @param {unknown[]} certs */
function setDefaultCACertificates(certs) {
  validateArray(certs, 'certs');
  const texts = certs.map((each, i) => {
    if (typeof each === 'string') return each;
    if (!ArrayBuffer.isView(each)) {
      throw errors().invalidArgType(`certs[${i}]`, ['string', 'ArrayBufferView'], each);
    }
    return Buffer.from(each.buffer, each.byteOffset, each.byteLength).toString();
  });
  const pem = Buffer.from(texts.join('\n'));
  const found = native.split(pem);
  if (certs.length > 0 && found.length === 0) {
    const message = 'No valid certificates found in the provided array';
    throw errors().coded(Error, 'ERR_CRYPTO_OPERATION_FAILED', message);
  }
  native.setDefaults(pem, false);
  lists.default = Object.freeze(found);
}

native.setDefaults(Buffer.from(added().join('\n')), withBundled);

module.exports = { getCACertificates, setDefaultCACertificates };
