'use strict';

const { invalidArgValue } = require('../errors/errors');
const { showAs } = require('../stream/show');
const { validateArray, validateInteger, validateString } = require('../errors/validate');
const { pairUp, parseIPv4, parseIPv6 } = require('./ip');
const { SocketAddress } = require('./socket-address');

/**
 * Places both families on one line, with IPv4 where IPv6 maps it.
 * @param {string} address
 * @param {string} family in lower case
 */
function toNumber(address, family) {
  const bytes = family === 'ipv4' && parseIPv4(address);
  const groups = bytes ? [0xffff, ...pairUp(bytes)] : family === 'ipv6' && parseIPv6(address);
  return groups ? groups.reduce((sum, group) => (sum << 16n) + BigInt(group), 0n) : undefined;
}

/**
 * @param {string | SocketAddress} given
 * @param {string} family
 * @param {string} name
 */
function read(given, family, name) {
  if (!(given instanceof SocketAddress)) {
    validateString(given, name);
    validateString(family, 'family');
    return read(new SocketAddress({ address: given, family }), family, name);
  }
  return {
    address: given.address,
    label: given.family === 'ipv4' ? 'IPv4' : 'IPv6',
    value: toNumber(given.address, given.family) ?? 0n,
  };
}

/** @type {(list: BlockList) => BlockList} A clone shares its rules with the original. */
let cloneBlockList;

class BlockList {
  /** @type {{ text: string, first: bigint, last: bigint }[]} */
  #rules = [];

  static {
    cloneBlockList = (list) => {
      const clone = new BlockList();
      clone.#rules = list.#rules;
      return clone;
    };
  }

  /** @param {unknown} value */
  static isBlockList(value) {
    return value instanceof BlockList;
  }

  /** @param {string | SocketAddress} given */
  addAddress(given, family = 'ipv4') {
    const { address, label, value } = read(given, family, 'address');
    this.#rules.unshift({ text: `Address: ${label} ${address}`, first: value, last: value });
  }

  /**
   * @param {string | SocketAddress} start
   * @param {string | SocketAddress} end
   */
  addRange(start, end, family = 'ipv4') {
    const [from, to] = [read(start, family, 'start'), read(end, family, 'end')];
    if (from.value > to.value) throw invalidArgValue('start', start, 'must come before end');
    const text = `Range: ${from.label} ${from.address}-${to.address}`;
    this.#rules.unshift({ text, first: from.value, last: to.value });
  }

  /**
   * @param {string | SocketAddress} network
   * @param {number} prefix
   */
  addSubnet(network, prefix, family = 'ipv4') {
    const { address, label, value } = read(network, family, 'network');
    const bits = label === 'IPv4' ? 32 : 128;
    validateInteger(prefix, 'prefix', 0, bits);
    const hosts = (1n << BigInt(bits - prefix)) - 1n;
    const text = `Subnet: ${label} ${address}/${prefix}`;
    this.#rules.unshift({ text, first: value & ~hosts, last: value | hosts });
  }

  /**
   * @param {string | SocketAddress} address
   * @returns {boolean}
   */
  check(address, family = 'ipv4') {
    if (address instanceof SocketAddress) return this.check(address.address, address.family);
    validateString(address, 'address');
    validateString(family, 'family');
    const value = toNumber(address, family.toLowerCase());
    if (value === undefined) return false;
    return this.#rules.some(({ first, last }) => first <= value && value <= last);
  }

  get rules() {
    return this.#rules.map((rule) => rule.text);
  }

  toJSON() {
    return this.rules;
  }

  /** @param {string | string[]} rules what toJSON returned, or its JSON */
  fromJSON(rules) {
    const list = typeof rules === 'string' ? JSON.parse(rules) : rules;
    validateArray(list, 'data');
    for (const rule of list) {
      validateString(rule, 'data');
      const [kind, family, text = ''] = rule.split(' ');
      const [first, second] = text.split(kind === 'Range:' ? '-' : '/');
      if (kind === 'Address:') this.addAddress(first, family);
      else if (kind === 'Range:') this.addRange(first, second, family);
      else if (kind === 'Subnet:') this.addSubnet(first, Number(second), family);
    }
  }
}

showAs(BlockList, ({ rules }) => ({ rules }));

module.exports = { BlockList, cloneBlockList };
