'use strict';
// IP addresses as text. A parsed address is its groups: four bytes, or eight 16-bit numbers.

/**
 * @param {string} text
 * @param {string} allowed
 */
function consistsOf(text, allowed) {
  for (const character of text) if (!allowed.includes(character)) return false;
  return text !== '';
}

const DIGITS = '0123456789';
const HEX_DIGITS = `${DIGITS}abcdefABCDEF`;
const ZONE_CHARACTERS = `${HEX_DIGITS}ghijklmnopqrstuvwxyzGHIJKLMNOPQRSTUVWXYZ-.:`;

/** @param {string} text */
function parseIPv4(text) {
  const parts = text.split('.');
  /** @param {string} part */
  const isByte = (part) => consistsOf(part, DIGITS) && +part < 256 && `${+part}` === part;
  return parts.length === 4 && parts.every(isByte) ? parts.map(Number) : undefined;
}

/** @param {number[]} bytes */
const pairUp = ([a, b, c, d]) => [a * 256 + b, c * 256 + d];

/**
 * @param {string} text what lies on one side of "::"
 * @param {boolean} last whether it ends the address, where an IPv4 address may stand
 * @returns {number[]} with NaN for what is not a group
 */
function parseGroups(text, last) {
  return (text === '' ? [] : text.split(':')).flatMap((part, index, parts) => {
    if (part.length <= 4 && consistsOf(part, HEX_DIGITS)) return parseInt(part, 16);
    const bytes = last && index === parts.length - 1 && parseIPv4(part);
    return bytes ? pairUp(bytes) : NaN;
  });
}

/** @param {string} text */
function parseIPv6(text) {
  const [address, ...zones] = text.split('%');
  if (zones.length > 1 || !zones.every((zone) => consistsOf(zone, ZONE_CHARACTERS))) return;
  const sides = address.split('::');
  const [left, right = []] = sides.map((side, i) => parseGroups(side, i === sides.length - 1));
  const missing = 8 - left.length - right.length;
  if (sides.length > 2 || (sides.length === 2 ? missing < 1 : missing !== 0)) return;
  const groups = [...left, ...Array(missing).fill(0), ...right];
  return groups.includes(NaN) ? undefined : /** @type {number[]} */ (groups);
}

/**
 * Writes the shortest form, as RFC 5952 has it.
 * @param {number[]} groups
 */
function formatIPv6(groups) {
  let [start, length] = [0, 1];
  for (let i = 0, run = 0; i < 8; i++) {
    run = groups[i] === 0 ? run + 1 : 0;
    if (run > length) [start, length] = [i - run + 1, run];
  }
  if (start === 0 && length === 5 && groups[5] === 0xffff) {
    return `::ffff:${groups
      .slice(6)
      .flatMap((group) => [group >> 8, group & 255])
      .join('.')}`;
  }
  const hex = groups.map((group) => group.toString(16));
  if (length === 1) return hex.join(':');
  return `${hex.slice(0, start).join(':')}::${hex.slice(start + length).join(':')}`;
}

/**
 * Shortens an address that the JVM wrote out in full.
 * @param {string} address
 */
function shorten(address) {
  const groups = address.includes(':') && parseIPv6(address);
  if (!groups) return address;
  return [formatIPv6(groups), ...address.split('%').slice(1)].join('%');
}

/** @param {unknown} text */
const isIPv4 = (text) => parseIPv4(`${text}`) !== undefined;

/** @param {unknown} text */
const isIPv6 = (text) => parseIPv6(`${text}`) !== undefined;

/** @param {unknown} text */
function isIP(text) {
  if (isIPv4(text)) return 4;
  return isIPv6(text) ? 6 : 0;
}

/**
 * @param {{ address: string, port: number }} endpoint as the binding gives it
 * @param {boolean} [dualStack] whether the socket is IPv6, though the JVM shows its peer as IPv4
 * @returns {import('node:net').AddressInfo}
 */
function addressInfo({ address, port }, dualStack) {
  if (address.includes(':')) return { address: shorten(address), family: 'IPv6', port };
  if (dualStack) return { address: `::ffff:${address}`, family: 'IPv6', port };
  return { address, family: 'IPv4', port };
}

/**
 * @param {unknown} port
 * @param {string} name
 */
function toPort(port, name) {
  const numeric = typeof port === 'number' || (typeof port === 'string' && port.trim() !== '');
  if (numeric && Number.isInteger(+port) && +port >= 0 && +port < 65536) return +port;
  const { coded, describeType } = require('../errors/errors');
  const message = `${name} should be >= 0 and < 65536. Received ${describeType(port)}.`;
  throw coded(RangeError, 'ERR_SOCKET_BAD_PORT', message);
}

module.exports = {
  addressInfo,
  formatIPv6,
  isIP,
  isIPv4,
  isIPv6,
  pairUp,
  parseIPv4,
  parseIPv6,
  shorten,
  toPort,
};
