'use strict';
// What Node's modules export and Gyre's do not. Such a member is left out, so that a feature test
// gets the true answer. Packages still name it as they load, though they may never call it.

const { isLoaded } = require('../kernel/builtins');
const { unbuilt } = require('../errors/errors');

const DNS =
  'Resolver getServers lookupService resolve resolve4 resolve6 resolveAny resolveCaa ' +
  'resolveCname resolveMx resolveNaptr resolveNs resolvePtr resolveSoa resolveSrv resolveTlsa ' +
  'resolveTxt reverse setServers';

/** @type {Record<string, string>} */
const ABSENT = {
  async_hooks: 'asyncWrapProviders',
  console: 'context createTask',
  dns: DNS,
  'dns/promises': DNS,
  fs: 'Utf8Stream',
  process: 'binding debugPort dlopen domain',
  util: 'setTraceSigInt',
  v8:
    'GCProfiler cachedDataVersionTag getCppHeapStatistics getHeapCodeStatistics getHeapSnapshot ' +
    'queryObjects setHeapSnapshotNearHeapLimit startCpuProfile writeHeapSnapshot',
  worker_threads: 'locks',
};

/**
 * Returns the names that an import may ask a module for, and get undefined.
 * @param {string} id
 */
const absentFrom = (id) => (Object.hasOwn(ABSENT, id) ? ABSENT[id].split(' ') : []);

/** @param {string} id */
const isInUse = (id) => isLoaded(binding('builtins').fileOfModule(id) ?? '');

/**
 * Returns a function that throws, if source text such as `promisify(zlib.brotliCompress)` names
 * an absent member of a loaded module. An import is often renamed with a suffix.
 * @param {string} source
 */
function standInFor(source) {
  const word = /(\w+)\W*$/.exec(source)?.[1].replace(/(Cb|Callback|_\d*)$/, '') ?? '';
  const id = Object.keys(ABSENT).find((id) => isInUse(id) && absentFrom(id).includes(word));
  return id === undefined ? undefined : unbuilt(`${id}.${word}`);
}

module.exports = { absentFrom, standInFor };
