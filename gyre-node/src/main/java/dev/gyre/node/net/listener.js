'use strict';
// What lies under a listening Server.

const { addressInfo } = require('./ip');
const { Link } = require('./link');

const native = binding('net');

class Listener {
  #server;

  /**
   * @param {Token<'Server'>} server
   * @param {string} requested the address or path that was asked for
   * @param {(error: 0, link: Link) => void} onconnection
   */
  constructor(server, requested, onconnection) {
    const endpoint = native.serverAddress(server);
    this.#server = server;
    /** It has Node's name and form, since tracing packages wrap it. */
    this.onconnection = onconnection;
    this.address = endpoint ? addressInfo(endpoint) : requested;
  }

  /**
   * @param {NetEndpoint | number} endpoint or a descriptor
   * @param {{ backlog: number, reusePort: boolean, ipv6Only: boolean }} options
   * @param {(link: Link) => void} accept
   * @returns {Listener | NetFailure}
   */
  static open(endpoint, options, accept) {
    /** @param {Token<'Connection'>} connection */
    const accepted = (connection) =>
      listener.onconnection(0, Link.accepted(connection, listener.address));
    const isDescriptor = typeof endpoint === 'number';
    const { server, failure } = isDescriptor
      ? native.listenOn(endpoint, options.backlog, accepted)
      : native.listen(endpoint, options, accepted);
    if (!server) return /** @type {NetFailure} */ (failure);
    /** @type {Listener} */
    const listener = new Listener(server, isDescriptor ? '' : endpoint.address, (_, link) =>
      accept(link),
    );
    return listener;
  }

  get server() {
    return this.#server;
  }

  ref() {
    native.refServer(this.#server);
  }

  unref() {
    native.unrefServer(this.#server);
  }

  close() {
    native.closeServer(this.#server);
  }
}

module.exports = { Listener };
