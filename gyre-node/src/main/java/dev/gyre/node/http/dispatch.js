'use strict';
// Decides which of a server's events a request becomes, or answers it without the program.

const { lists } = require('./syntax');

/** @typedef {import('./connection').Request} Request */

/**
 * Looks at the raw headers, so that a handler that never reads `headers` does not pay for them.
 * @param {Request} req
 * @param {string} key in lower case
 */
function hasHeader({ rawHeaders }, key) {
  for (let i = 0; i < rawHeaders.length; i += 2) {
    if (rawHeaders[i].length === key.length && rawHeaders[i].toLowerCase() === key) return true;
  }
  return false;
}

/**
 * @param {import('./connection').Server} server
 * @param {Request} req
 * @param {import('./connection').Response} res
 * @param {number} count how many requests its connection has brought, with this one
 */
function dispatch(server, req, res, count) {
  if (req.httpVersionMajor !== 1 || req.httpVersionMinor !== 1) {
    server.emit('request', req, res);
    return;
  }
  const most = server.maxRequestsPerSocket > 0 ? server.maxRequestsPerSocket : Infinity;
  res.maxRequestsOnConnectionReached = count >= most;
  if (server.requireHostHeader && !hasHeader(req, 'host')) {
    res.writeHead(400, ['Connection', 'close']).end();
  } else if (count > most) {
    server.emit('dropRequest', req, req.socket);
    res.writeHead(503).end();
  } else if (!hasHeader(req, 'expect')) {
    server.emit('request', req, res);
  } else if (lists(req.headers.expect, '100-continue')) {
    res._expect_continue = true;
    if (server.emit('checkContinue', req, res)) return;
    res.writeContinue();
    server.emit('request', req, res);
  } else if (!server.emit('checkExpectation', req, res)) {
    res.writeHead(417).end();
  }
}

module.exports = { dispatch, hasHeader };
