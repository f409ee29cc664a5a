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
   * @param {NetEndpoint} endpoint
   * @param {{ backlog: number, reusePort: boolean }} options
   * @param {(link: Link) => void} accept
   * @returns {Listener | NetFailure}
   */
  static open(endpoint, options, accept) {
    const { server, failure } = native.listen(endpoint, options, (connection) =>
      listener.onconnection(0, Link.accepted(connection, listener.address)),
    );
    if (!server) return /** @type {NetFailure} */ (failure);
    /** @type {Listener} */
    const listener = new Listener(server, endpoint.address, (_, link) => accept(link));
    return listener;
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
