'use strict';

const { defineLazy } = require('../lazy/lazy');
const { isIP, isIPv4, isIPv6 } = require('./ip');

const dial = () => require('./dial');

/** @param {unknown[]} args */
function connect(...args) {
  const normalized = require('./options').normalize(args);
  const [options] = normalized;
  const socket = new (require('./socket').Socket)(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(normalized);
}

const net = {
  connect,
  createConnection: connect,
  /** @param {ConstructorParameters<typeof import('./server').Server>} args */
  createServer: (...args) => new (require('./server').Server)(...args),
  isIP,
  isIPv4,
  isIPv6,
  getDefaultAutoSelectFamily: () => dial().defaults.autoSelectFamily,
  /** @param {boolean} value */
  setDefaultAutoSelectFamily(value) {
    require('../errors/validate').validateBoolean(value, 'value');
    dial().defaults.autoSelectFamily = value;
  },
  getDefaultAutoSelectFamilyAttemptTimeout: () => dial().defaults.attemptTimeout,
  /** @param {number} millis */
  setDefaultAutoSelectFamilyAttemptTimeout(millis) {
    dial().defaults.attemptTimeout = dial().toAttemptTimeout(millis, 'value');
  },
  /** @param {unknown[]} args */
  _normalizeArgs: (args) => require('./options').normalize(args),
};

// Many packages load this module for isIP alone.
defineLazy(net, {
  Server: () => require('./server').Server,
  Socket: () => require('./socket').Socket,
  Stream: () => require('./socket').Socket,
  BlockList: () => require('./block-list').BlockList,
  SocketAddress: () => require('./socket-address').SocketAddress,
});

module.exports = net;
