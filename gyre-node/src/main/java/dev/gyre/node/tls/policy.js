'use strict';
// Reads the options that say what a handshake may agree to.

const { validateString } = require('../errors/validate');
const { tls } = require('./defaults');

const errors = () => require('../errors/errors');

const VERSIONS = ['TLSv1', 'TLSv1.1', 'TLSv1.2', 'TLSv1.3'];
/** The bit of `secureOptions` that turns each version off. */
const VERSION_BITS = [1 << 26, 1 << 28, 1 << 27, 1 << 29];
const SERVER_PREFERENCE = 1 << 22;

/** @type {Record<string, string>} */
const CURVES = {
  'p-256': 'secp256r1',
  prime256v1: 'secp256r1',
  'p-384': 'secp384r1',
  'p-521': 'secp521r1',
};

/**
 * @param {unknown} version
 * @param {string} end
 */
function indexOf(version, end) {
  if (VERSIONS.includes(/** @type {string} */ (version))) return VERSIONS.indexOf(String(version));
  const message = `${JSON.stringify(version)} is not a valid ${end} TLS protocol version`;
  throw errors().coded(TypeError, 'ERR_TLS_INVALID_PROTOCOL_VERSION', message);
}

/** @param {TlsOptions} options */
function rangeOf({ minVersion, maxVersion, secureProtocol: method }) {
  const bound = minVersion ?? maxVersion ?? undefined;
  if (method && bound !== undefined) {
    const [version, name] = [JSON.stringify(bound), JSON.stringify(method)];
    const message = `TLS protocol version ${version} conflicts with secureProtocol ${name}`;
    throw errors().coded(TypeError, 'ERR_TLS_PROTOCOL_VERSION_CONFLICT', message);
  }
  const least = indexOf(minVersion ?? tls.DEFAULT_MIN_VERSION, 'minimum');
  const most = indexOf(maxVersion ?? tls.DEFAULT_MAX_VERSION, 'maximum');
  if (!method) return [least, most];
  const family = /^(.*?)(_client|_server)?_method$/.exec(method)?.[1] ?? '';
  const only = VERSIONS.slice(0, 3).indexOf(family.replace('_', '.'));
  if (only >= 0) return [only, only];
  if (family === 'TLS') return [0, 3];
  if (family === 'SSLv23') return [least, 2];
  const message = /^SSLv[23]$/.test(family)
    ? `${family} methods disabled`
    : `Unknown method: ${method}`;
  throw errors().coded(TypeError, 'ERR_TLS_INVALID_PROTOCOL_METHOD', message);
}

/** @param {string} list */
function groupsOf(list) {
  validateString(list, 'options.ecdhCurve');
  if (list === 'auto') return [];
  const groups = list
    .toLowerCase()
    .split(':')
    .map((name) => CURVES[name] ?? name);
  const known = /^(secp(256|384|521)r1|x25519|x448|ffdhe(2048|3072|4096|6144|8192))$/;
  if (groups.every((name) => known.test(name))) return [...new Set(groups)];
  throw errors().coded(Error, 'ERR_CRYPTO_OPERATION_FAILED', 'Failed to set ECDH curve');
}

/** @param {string | null | undefined} list */
function signaturesOf(list) {
  if (list === undefined || list === null) return [];
  validateString(list, 'options.sigalgs');
  return list
    .toLowerCase()
    .split(':')
    .map((name) => {
      const [, kind, bits] = /^(rsa|rsa-pss|pss|ecdsa)\+sha(256|384|512)$/.exec(name) ?? [];
      if (kind === 'ecdsa') return `ecdsa_secp${bits.replace('512', '521')}r1_sha${bits}`;
      if (kind) return `rsa_${kind === 'rsa' ? 'pkcs1' : 'pss_rsae'}_sha${bits}`;
      if (/^(ed25519|ed448|(rsa|ecdsa)_\w+_sha\d+)$/.test(name)) return name;
      throw errors().invalidArgValue('options.sigalgs', list);
    });
}

/** @param {TlsOptions} options */
function readPolicy(options) {
  const [least, most] = rangeOf(options);
  validateString(options.ciphers ?? '', 'options.ciphers');
  /** @type {string} */
  const ciphers = options.ciphers || tls.DEFAULT_CIPHERS;
  if (/^:+$/.test(ciphers)) throw errors().invalidArgValue('options.ciphers', ciphers);
  const level = Number([...ciphers.matchAll(/@SECLEVEL=([0-5])/g)].at(-1)?.[1] ?? 2);
  const bits = Number(options.secureOptions);
  // As in OpenSSL, the versions that rest on MD5 and SHA-1 need security level 0.
  const floor = Math.max(least, level === 0 ? 0 : 2);
  return {
    versions: VERSIONS.filter((_, i) => i >= floor && i <= most && !(bits & VERSION_BITS[i])),
    ciphers,
    groups: groupsOf(options.ecdhCurve ?? tls.DEFAULT_ECDH_CURVE),
    signatures: signaturesOf(options.sigalgs),
    level,
    hasDhParameters: Boolean(options.dhparam),
    honorCipherOrder: Boolean(options.honorCipherOrder || bits & SERVER_PREFERENCE),
    allowPartialTrustChain: Boolean(options.allowPartialTrustChain),
  };
}

module.exports = { readPolicy };
