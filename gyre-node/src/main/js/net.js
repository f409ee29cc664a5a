'use strict';

const { defineLazy } = require('./internal/lazy');
const { isIP, isIPv4, isIPv6 } = require('./internal/net/ip');

const dial = () => require('./internal/net/dial');

/** @param {unknown[]} args */
function connect(...args) {
  const normalized = require('./internal/net/options').normalize(args);
  const [options] = normalized;
  const socket = new (require('./internal/net/socket').Socket)(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(normalized);
}

const net = {
  connect,
  createConnection: connect,
  /** @param {ConstructorParameters<typeof import('./internal/net/server').Server>} args */
  createServer: (...args) => new (require('./internal/net/server').Server)(...args),
  isIP,
  isIPv4,
  isIPv6,
  getDefaultAutoSelectFamily: () => dial().defaults.autoSelectFamily,
  /** @param {boolean} value */
  setDefaultAutoSelectFamily(value) {
    require('./internal/validate').validateBoolean(value, 'value');
    dial().defaults.autoSelectFamily = value;
  },
  getDefaultAutoSelectFamilyAttemptTimeout: () => dial().defaults.attemptTimeout,
  /** @param {number} millis */
  setDefaultAutoSelectFamilyAttemptTimeout(millis) {
    dial().defaults.attemptTimeout = dial().toAttemptTimeout(millis, 'value');
  },
  /** @param {unknown[]} args */
  _normalizeArgs: (args) => require('./internal/net/options').normalize(args),
};

// Many packages load this module for isIP alone.
defineLazy(net, {
  Server: () => require('./internal/net/server').Server,
  Socket: () => require('./internal/net/socket').Socket,
  Stream: () => require('./internal/net/socket').Socket,
  BlockList: () => require('./internal/net/block-list').BlockList,
  SocketAddress: () => require('./internal/net/socket-address').SocketAddress,
});

module.exports = net;
