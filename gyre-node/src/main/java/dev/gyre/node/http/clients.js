'use strict';

const { setInterval } = require('../timers/timers');
const { later } = require('../net/context');

const native = binding('http');

/** @typedef {InstanceType<typeof import('./connection').Connection>} Connection */

/**
 * A server's connections, which are checked for stalled requests now and then while it listens.
 * The timer runs only while there are any, so that an idle server lets a virtual clock rest.
 */
class Clients {
  /** @type {Set<Connection>} */
  #connections = new Set();
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #timer;
  /** @type {(() => void) | undefined} */
  #checker;
  #server;

  /** @param {{ connectionsCheckingInterval: number }} server */
  constructor(server) {
    this.#server = server;
  }

  startChecking() {
    this.#checker = later(() => this.#check());
  }

  stopChecking() {
    this.#checker = undefined;
  }

  /** @param {Connection} connection */
  add(connection) {
    this.#connections.add(connection);
    this.#timer ??= setInterval(
      () => this.#checker?.(),
      this.#server.connectionsCheckingInterval,
    ).unref();
  }

  /** @param {Connection} connection */
  delete(connection) {
    this.#connections.delete(connection);
    if (this.#connections.size > 0) return;
    this.#timer?.close();
    this.#timer = undefined;
  }

  #check() {
    const now = native.elapsed();
    for (const connection of this.all()) connection.expire(now);
  }

  all() {
    return [...this.#connections];
  }
}

module.exports = { Clients };
