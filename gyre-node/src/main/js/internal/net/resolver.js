'use strict';
// The parts of `dns` that speak to a name server, which Gyre does not do, and their error codes.

const CALLS =
  'Resolver getServers setServers lookupService reverse resolve resolve4 resolve6 resolveAny ' +
  'resolveCaa resolveCname resolveMx resolveNaptr resolveNs resolvePtr resolveSoa resolveSrv ' +
  'resolveTlsa resolveTxt';

const CODES =
  'NODATA FORMERR SERVFAIL NOTFOUND NOTIMP REFUSED BADQUERY BADNAME BADFAMILY BADRESP CONNREFUSED ' +
  'TIMEOUT FILE NOMEM DESTRUCTION BADSTR BADFLAGS NONAME BADHINTS NOTINITIALIZED LOADIPHLPAPI ' +
  'ADDRGETNETWORKPARAMS CANCELLED';

/** @param {string} moduleName */
function resolverMembers(moduleName) {
  /** @type {Record<string, unknown>} */
  const members = { EOF: 'EOF' };
  for (const code of CODES.split(' ')) members[code] = `E${code}`;
  for (const name of CALLS.split(' ')) {
    members[name] = function () {
      throw require('../errors').notBuilt(`${moduleName}.${name}`);
    };
  }
  return members;
}

module.exports = { resolverMembers };
