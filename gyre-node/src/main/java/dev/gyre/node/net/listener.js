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
   */
  constructor(server, requested) {
    const endpoint = native.serverAddress(server);
    this.#server = server;
    this.address = endpoint ? addressInfo(endpoint) : requested;
  }

  /**
   * @param {NetEndpoint} endpoint
   * @param {{ backlog: number, reusePort: boolean }} options
   * @param {(link: Link) => void} accept
   * @returns {Listener | NetFailure}
   */
  static open(endpoint, { backlog, reusePort }, accept) {
    const result = native.listen(...endpoint, backlog, reusePort, (connection) =>
      accept(Link.accepted(connection, listener.address)),
    );
    if (!Array.isArray(result)) return result;
    const listener = new Listener(result[0], endpoint[0]);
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
