'use strict';
// Most programs use one part of this module, so each loads on first use.

const { defineLazy } = require('../lazy/lazy');

const file = () => require('./file');
const host = () => require('./host');
const legacy = () => require('./legacy');

/** @param {URL} url */
function urlToHttpOptions(url) {
  if (typeof url !== 'object' || url === null) {
    throw require('../errors/errors').invalidArgType('url', 'object', url);
  }
  const { protocol, hostname, port, username, password, pathname, search, hash, href } = url;
  const auth = (username || password) && [username, password].map(decodeURIComponent).join(':');
  return {
    __proto__: null,
    ...url,
    protocol,
    hostname: hostname?.startsWith('[') ? hostname.slice(1, -1) : hostname,
    hash,
    search,
    pathname,
    path: `${pathname || ''}${search || ''}`,
    href,
    ...(port !== '' && { port: Number(port) }),
    ...(auth && { auth }),
  };
}

const url = { urlToHttpOptions };

defineLazy(url, {
  Url: () => legacy().Url,
  parse: () => legacy().parse,
  resolve: () => legacy().resolve,
  resolveObject: () => legacy().resolveObject,
  format: () => legacy().format,
  URL: () => require('./url-class').URL,
  URLPattern: () => require('./pattern').URLPattern,
  URLSearchParams: () => require('./search-params').URLSearchParams,
  domainToASCII: () => host().domainToASCII,
  domainToUnicode: () => host().domainToUnicode,
  pathToFileURL: () => file().pathToFileURL,
  fileURLToPath: () => file().fileURLToPath,
  fileURLToPathBuffer: () => file().fileURLToPathBuffer,
});

module.exports = /** @type {typeof import('node:url')} */ (/** @type {unknown} */ (url));
