'use strict';

const { defineLazy } = require('../lazy/lazy');

const agent = () => require('./agent');

/** @param {unknown[]} args */
function request(...args) {
  const [options, callback] = require('../http/request-options').readArguments(args);
  options._defaultAgent = https.globalAgent;
  return new (require('../http/request').ClientRequest)(options, callback);
}

/** @type {Record<string, any>} */
const https = {
  /** @param {ConstructorParameters<typeof import('./server').Server>} args */
  createServer: (...args) => new (require('./server').Server)(...args),
  request,
  /** @param {unknown[]} args */
  get: (...args) => request(...args).end(),
};

defineLazy(https, {
  Agent: () => agent().Agent,
  globalAgent: () => agent().createGlobal(),
  Server: () => require('./server').Server,
});

module.exports = https;
