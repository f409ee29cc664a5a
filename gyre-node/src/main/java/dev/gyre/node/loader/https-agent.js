'use strict';

const http = require('node:http');
const { notBuilt } = require('../errors/errors');

/** HTTP clients make one of these as they load, whether or not they go on to use TLS. */
class Agent extends http.Agent {
  defaultPort = 443;
  protocol = 'https:';

  /** @returns {never} */
  createConnection() {
    throw notBuilt('https.Agent.createConnection');
  }
}

module.exports = { Agent };
