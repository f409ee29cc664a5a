'use strict';
// The errors of sockets and lookups. Load it only when one has happened.

const { codes } = require('../errors/errno');
const { coded } = require('../errors/errors');

/**
 * @param {NetFailure} failure
 * @param {string} message
 * @param {object} [properties]
 * @returns {NodeJS.ErrnoException}
 */
function create({ code, syscall, reason }, message, properties) {
  const [errno] = codes[code === 'ENOTFOUND' ? 'EAI_NONAME' : code] ?? codes.EACCES;
  const error = new Error(reason ? `${message} (${reason})` : message);
  return Object.assign(error, { errno, code, syscall }, properties);
}

/**
 * @param {string} address
 * @param {number | undefined} port
 */
const place = (address, port) => (port ? `${address}:${port}` : address);

/** @param {NetFailure} failure */
const streamError = (failure) => create(failure, `${failure.syscall} ${failure.code}`);

/**
 * @param {NetFailure} failure
 * @param {string} address
 * @param {number} [port]
 */
function connectError(failure, address, port) {
  const message = `${failure.syscall} ${failure.code} ${place(address, port)}`;
  return create(failure, message, port ? { address, port } : { address });
}

/**
 * @param {NetFailure} failure
 * @param {string} address
 * @param {number} [port]
 */
function listenError(failure, address, port) {
  const message = `listen ${failure.code}: ${(codes[failure.code] ?? codes.EACCES)[1]} ${place(address, port)}`;
  return create(failure, message, port === 0 ? { address } : { address, port: port ?? -1 });
}

/**
 * @param {NetFailure} failure
 * @param {string} hostname
 */
const lookupError = (failure, hostname) =>
  create(failure, `getaddrinfo ${failure.code} ${hostname}`, { hostname });

/** @param {NodeJS.ErrnoException[]} errors one for each address that was tried */
const allFailed = (errors) => Object.assign(new AggregateError(errors), { code: errors[0].code });

/** @param {string} message */
const connectionReset = (message) => Object.assign(new Error(message), { code: 'ECONNRESET' });

const writeAfterFin = () =>
  Object.assign(new Error('This socket has been ended by the other party'), { code: 'EPIPE' });

const socketClosed = () => coded(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed');

function closedBeforeConnection() {
  const message = 'Socket closed before the connection was established';
  return coded(Error, 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', message);
}

/** @param {unknown} address */
const invalidAddress = (address) =>
  coded(TypeError, 'ERR_INVALID_IP_ADDRESS', `Invalid IP address: ${address}`);

/**
 * @param {unknown} family
 * @param {unknown} host
 * @param {unknown} port
 */
function invalidFamily(family, host, port) {
  const message = `Invalid address family: ${family} ${host}:${port}`;
  return coded(RangeError, 'ERR_INVALID_ADDRESS_FAMILY', message, { host, port });
}

/** @param {string} address */
const blocked = (address) =>
  coded(Error, 'ERR_IP_BLOCKED', `IP(${address}) is blocked by net.BlockList`);

module.exports = {
  allFailed,
  blocked,
  closedBeforeConnection,
  connectError,
  connectionReset,
  invalidAddress,
  invalidFamily,
  listenError,
  lookupError,
  socketClosed,
  streamError,
  writeAfterFin,
};
