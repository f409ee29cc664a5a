'use strict';
// A client's socket, and its verdict on the server.

const { validateFunction, validateNumber } = require('../errors/validate');
const { connectionReset } = require('../net/failures');
const { isIP } = require('../net/ip');
const { normalize } = require('../net/options');
const { tls } = require('./defaults');
const { checkServerIdentity } = require('./identity');
const { TLSSocket } = require('./socket');

/** @typedef {InstanceType<typeof TLSSocket>} Socket */

let warnedOfTrust = false;
let warnedOfAddress = false;

function rejectsByDefault() {
  if (process.env.NODE_TLS_REJECT_UNAUTHORIZED !== '0') return true;
  if (!warnedOfTrust) {
    process.emitWarning(
      "Setting the NODE_TLS_REJECT_UNAUTHORIZED environment variable to '0' makes TLS " +
        'connections and HTTPS requests insecure by disabling certificate verification.',
    );
  }
  warnedOfTrust = true;
  return false;
}

/**
 * Reads the arguments of net.connect, among which there may be options after a port or a path.
 * @param {unknown[]} args
 */
function readArguments(args) {
  const [place, callback] = normalize(args);
  const more = args.slice(1, 3).find((each) => typeof each === 'object' && each !== null);
  /** @type {TlsOptions} */
  const options = {
    rejectUnauthorized: rejectsByDefault(),
    ciphers: tls.DEFAULT_CIPHERS,
    checkServerIdentity: tls.checkServerIdentity,
    minDHSize: 1024,
    ...place,
    ...more,
    isServer: false,
  };
  validateFunction(options.checkServerIdentity, 'options.checkServerIdentity');
  validateNumber(options.minDHSize, 'options.minDHSize', 1);
  options.rejectUnauthorized = options.rejectUnauthorized !== false;
  return { options, callback };
}

/**
 * The usual check of the usual certificate needs only its names, and so does not load crypto.
 * @param {Socket} socket
 * @param {TlsOptions} options
 */
function checkIdentity(socket, options) {
  const host = options.servername || options.host || options.socket?._host || 'localhost';
  if (options.checkServerIdentity === checkServerIdentity) {
    const subjectaltname = binding('tls/session').plainNames(socket._established());
    if (!checkServerIdentity(host, { subjectaltname })) return undefined;
  }
  return options.checkServerIdentity(host, socket.getPeerCertificate(true));
}

/**
 * @param {Socket} socket
 * @param {TlsOptions} options
 */
function judge(socket, options) {
  if (!socket.ssl) return;
  const { type, size = 0 } = socket.getEphemeralKeyInfo() ?? {};
  if (type === 'DH' && size < options.minDHSize) {
    const message = `DH parameter size ${size} is less than ${options.minDHSize}`;
    return void socket.destroy(
      require('../errors/errors').coded(Error, 'ERR_TLS_DH_PARAM_SIZE', message),
    );
  }
  let fault;
  try {
    fault = socket.ssl.verifyError() ?? checkIdentity(socket, options);
  } catch (error) {
    // The program may survive this, and the peer has not been accepted.
    socket.destroy();
    throw error;
  }
  socket.authorized = !fault;
  if (fault) socket.authorizationError = fault.code || fault.message;
  if (fault && options.rejectUnauthorized) return void socket.destroy(fault);
  socket.secureConnecting = false;
  socket.ssl?.accept();
  socket.emit('secureConnect');
}

/**
 * @param {Socket} socket
 * @param {TlsOptions} options
 */
function cutOff(socket, { path, host, port, localAddress }) {
  if (socket._secureEstablished || socket._hadError) return;
  socket._hadError = true;
  const message = 'Client network socket disconnected before secure TLS connection was established';
  socket.destroy(Object.assign(connectionReset(message), { path, host, port, localAddress }));
}

/** @param {unknown[]} args */
function connect(args) {
  const { options, callback } = readArguments(args);
  const secureContext = options.secureContext || tls.createSecureContext(options);
  const socket = new TLSSocket(options.socket, { ...options, secureContext });
  socket._releaseControl();
  socket.on('secure', () => judge(socket, options));
  socket.prependListener('end', () => cutOff(socket, options));
  if (callback) socket.once('secureConnect', callback);
  if (options.servername) socket.setServername(options.servername);
  if (isIP(options.servername) && !warnedOfAddress) {
    warnedOfAddress = true;
    const text = 'Setting the TLS ServerName to an IP address is not permitted by RFC 6066.';
    process.emitWarning(
      `${text} This will be ignored in a future version.`,
      'DeprecationWarning',
      'DEP0123',
    );
  }
  if (!options.socket && options.timeout) socket.setTimeout(options.timeout);
  if (!options.socket) socket.connect(options);
  socket._start();
  return socket;
}

module.exports = { connect };
