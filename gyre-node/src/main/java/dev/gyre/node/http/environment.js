'use strict';

/** Returns the variables that name proxies, if the program was started so as to heed them. */
function startingProxies() {
  const heeded =
    binding('process').flags['use-env-proxy'] ?? process.env.NODE_USE_ENV_PROXY === '1';
  return heeded ? process.env : undefined;
}

module.exports = { startingProxies };
