'use strict';

const { coded, invalidArgValue } = require('../errors/errors');
const { validateInteger, validateObject, validateString } = require('../errors/validate');
const { formatIPv6, parseIPv4, parseIPv6, toPort } = require('./ip');

class SocketAddress {
  #fields;

  /** @param {{ address?: string, port?: number, family?: string, flowlabel?: number }} [options] */
  constructor(options = {}) {
    validateObject(options, 'options');
    const { family: given = 'ipv4', port = 0, flowlabel = 0 } = options;
    const family = typeof given === 'string' ? given.toLowerCase() : given;
    if (family !== 'ipv4' && family !== 'ipv6') throw invalidArgValue('options.family', given);
    const { address = family === 'ipv4' ? '127.0.0.1' : '::' } = options;
    validateString(address, 'options.address');
    validateInteger(flowlabel, 'options.flowlabel', 0, 2 ** 32 - 1);
    const groups = family === 'ipv4' ? parseIPv4(address) : parseIPv6(address);
    if (!groups) throw coded(Error, 'ERR_INVALID_ADDRESS', 'Invalid socket address');
    this.#fields = {
      address: family === 'ipv4' ? address : formatIPv6(groups),
      port: toPort(port, 'options.port'),
      family,
      flowlabel: family === 'ipv4' ? 0 : flowlabel,
    };
  }

  /** @param {unknown} value */
  static isSocketAddress(value) {
    return value instanceof SocketAddress;
  }

  /** @param {string} input such as "1.2.3.4:80" or "[::1]:80" */
  static parse(input) {
    validateString(input, 'input');
    try {
      const { hostname, port } = new URL(`http://${input}`);
      const [family, address] =
        hostname[0] === '[' ? ['ipv6', hostname.slice(1, -1)] : ['ipv4', hostname];
      return new SocketAddress({ address, family, port: Number(port) });
    } catch {
      return undefined;
    }
  }

  get address() {
    return this.#fields.address;
  }

  get port() {
    return this.#fields.port;
  }

  get family() {
    return this.#fields.family;
  }

  get flowlabel() {
    return this.#fields.flowlabel;
  }

  toJSON() {
    return { ...this.#fields };
  }

  /**
   * @param {number} depth
   * @param {import('node:util').InspectOptions} options
   */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options) {
    return `SocketAddress ${require('../inspect/inspect').inspect(this.#fields, options)}`;
  }
}

module.exports = { SocketAddress };
