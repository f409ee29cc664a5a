'use strict';
// What lies under a listening Server.

const { OwnedHandle, closed, opened } = require('../hooks/handles');
const { addressInfo } = require('./ip');
const { Link } = require('./link');

const native = binding('net');

class Listener {
  #server;
  #handle;

  /**
   * @param {Token<'Server'>} server
   * @param {InstanceType<typeof OwnedHandle>} handle
   * @param {string} requested the address or path that was asked for
   * @param {(error: 0, link: Link) => void} onconnection
   */
  constructor(server, handle, requested, onconnection) {
    const endpoint = native.serverAddress(server);
    this.#server = server;
    this.#handle = handle;
    /** It has Node's name and form, since tracing packages wrap it. */
    this.onconnection = onconnection;
    this.address = endpoint ? addressInfo(endpoint) : requested;
  }

  /**
   * @param {NetEndpoint | number} endpoint or a descriptor
   * @param {{ backlog: number, reusePort: boolean, ipv6Only: boolean }} options
   * @param {{ _accept(link: Link): void }} owner
   * @returns {Listener | NetFailure}
   */
  static open(endpoint, options, owner) {
    const isDescriptor = typeof endpoint === 'number';
    const type = isDescriptor || endpoint.port !== undefined ? 'TCPSERVERWRAP' : 'PIPESERVERWRAP';
    const handle = new OwnedHandle(owner);
    const accepted = opened(type, handle, (/** @type {Token<'Connection'>} */ connection) =>
      listener.onconnection(0, Link.accepted(connection, listener.address)),
    );
    const { server, failure } = isDescriptor
      ? native.listenOn(endpoint, options.backlog, accepted)
      : native.listen(endpoint, options, accepted);
    if (!server) {
      closed(handle);
      return /** @type {NetFailure} */ (failure);
    }
    /** @type {Listener} */
    const listener = new Listener(server, handle, isDescriptor ? '' : endpoint.address, (_, link) =>
      owner._accept(link),
    );
    return listener;
  }

  get server() {
    return this.#server;
  }

  get fd() {
    return native.serverDescriptor(this.#server);
  }

  ref() {
    this.#handle.isRefed = true;
    native.refServer(this.#server);
  }

  unref() {
    this.#handle.isRefed = false;
    native.unrefServer(this.#server);
  }

  close() {
    closed(this.#handle);
    native.closeServer(this.#server);
  }
}

module.exports = { Listener };
