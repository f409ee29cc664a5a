'use strict';

const { validateString } = require('../errors/validate');
const { defineLazy, defineLazyValues } = require('../lazy/lazy');

const native = binding('v8/serdes');

/** The JVM has one heap for all threads, which holds buffers too. What it lacks is 0. */
function getHeapStatistics() {
  const { heapTotal, heapUsed } = process.memoryUsage();
  const limit = native.heapLimit();
  return {
    total_heap_size: heapTotal,
    total_heap_size_executable: 0,
    total_physical_size: heapTotal,
    total_available_size: Math.max(0, limit - heapUsed),
    used_heap_size: heapUsed,
    heap_size_limit: limit,
    malloced_memory: 0,
    peak_malloced_memory: 0,
    does_zap_garbage: 0,
    number_of_native_contexts: 0,
    number_of_detached_contexts: 0,
    total_global_handles_size: 0,
    used_global_handles_size: 0,
    external_memory: 0,
  };
}

/** The JVM's heap, as one space. */
function getHeapSpaceStatistics() {
  const { heapTotal, heapUsed } = process.memoryUsage();
  const sizes = { space_size: heapTotal, space_used_size: heapUsed };
  const rest = { space_available_size: heapTotal - heapUsed, physical_space_size: heapTotal };
  return [{ space_name: 'jvm_space', ...sizes, ...rest }];
}

/** @param {string} content */
function isStringOneByteRepresentation(content) {
  validateString(content, 'content');
  return native.isLatin1(content);
}

/** @param {string} flags */
function setFlagsFromString(flags) {
  validateString(flags, 'flags');
  process.emitWarning(
    `v8.setFlagsFromString('${flags}') has no effect, because Gyre does not run on V8`,
  );
}

/**
 * As in Node, there is nothing to do unless coverage was asked for.
 * @param {string} name
 */
const coverageCall = (name) => () => {
  if (process.env.NODE_V8_COVERAGE) throw require('../errors/errors').notBuilt(`v8.${name}`);
};

module.exports = {
  getHeapSpaceStatistics,
  getHeapStatistics,
  isStringOneByteRepresentation,
  setFlagsFromString,
  stopCoverage: coverageCall('stopCoverage'),
  takeCoverage: coverageCall('takeCoverage'),
  startupSnapshot: { isBuildingSnapshot: () => false },
};
defineLazyValues(
  module.exports,
  'DefaultDeserializer DefaultSerializer Deserializer Serializer deserialize serialize',
  (name) => Reflect.get(require('./serdes'), name),
  true,
);
defineLazy(module.exports, { promiseHooks: () => require('./promise-hooks') });
