'use strict';
// Whether a certificate is one for a host (RFC 6125).

const { isIP, parseIPv6 } = require('../net/ip');

/** @param {string} name Only ASCII has cases here: the Kelvin sign is no K. */
const labelsOf = (name) =>
  name
    .replace(/\.$/, '')
    .replace(/[A-Z]+/g, (upper) => upper.toLowerCase())
    .split('.');

/**
 * A star stands for part of the first label, and needs two labels after it.
 * @param {string} pattern
 * @param {string} host
 */
function matches(pattern, host) {
  if (!/^[!-~]+$/.test(pattern)) return false;
  const [wanted, ...domain] = labelsOf(pattern);
  const [first, ...rest] = labelsOf(host);
  if (!wanted || domain.includes('') || domain.length !== rest.length) return false;
  if (domain.some((label, i) => label !== rest[i])) return false;
  const parts = wanted.split('*');
  if (parts.length === 1 || wanted.includes('xn--')) return wanted === first;
  return (
    parts.length === 2 &&
    domain.length >= 2 &&
    first.length >= wanted.length - 1 &&
    first.startsWith(parts[0]) &&
    first.endsWith(parts[1])
  );
}

/** @param {string} literal */
function unquoted(literal) {
  try {
    return JSON.parse(literal);
  } catch {
    const message = 'Invalid subject alternative name string';
    throw require('../errors/errors').coded(SyntaxError, 'ERR_TLS_CERT_ALTNAME_FORMAT', message);
  }
}

/**
 * A name with a comma or a quote in it is written as JSON, so that it cannot pass for two.
 * @param {string} list
 * @param {string} kind
 */
function namesIn(list, kind) {
  const entries = list.match(/(?:"(?:[^"\\]|\\.)*"|[^,]|,(?! ))+/g) ?? [];
  return entries
    .map((entry) => entry.replace(/^ /, ''))
    .filter((entry) => entry.startsWith(`${kind}:`))
    .map((entry) => entry.slice(kind.length + 1))
    .map((name) => (name.startsWith('"') ? unquoted(name) : name));
}

/** @param {string} ip */
const canonical = (ip) => (isIP(ip) === 6 ? String(parseIPv6(ip)) : ip);

/**
 * @param {string} host
 * @param {TlsOptions} cert
 */
function mismatch(host, { subject, subjectaltname: list = '' }) {
  const bare = host.replace(/\.$/, '');
  if (isIP(bare)) {
    const addresses = namesIn(list, 'IP Address');
    if (addresses.some((each) => isIP(each) && canonical(each) === canonical(bare)))
      return undefined;
    return `IP: ${bare} is not in the cert's list: ${addresses.filter(isIP).join(', ')}`;
  }
  const alternatives = namesIn(list, 'DNS');
  const names = alternatives.length > 0 ? alternatives : [subject?.CN || []].flat();
  if (names.some((name) => matches(name, bare))) return undefined;
  if (names.length === 0) return 'Cert does not contain a DNS name';
  return alternatives.length > 0
    ? `Host: ${bare}. is not in the cert's altnames: ${list}`
    : `Host: ${bare}. is not cert's CN: ${subject.CN}`;
}

/**
 * @param {unknown} hostname
 * @param {TlsOptions} cert
 */
function checkServerIdentity(hostname, cert) {
  const host = `${hostname}`;
  const reason = mismatch(host, cert);
  if (reason === undefined) return undefined;
  const message = `Hostname/IP does not match certificate's altnames: ${reason}`;
  const { coded } = require('../errors/errors');
  return coded(Error, 'ERR_TLS_CERT_ALTNAME_INVALID', message, { reason, host, cert });
}

module.exports = { checkServerIdentity };
