'use strict';
// What the process uses of the machine. The figures are the whole JVM's.

const { coded } = require('../errors/errors');
const { validateNumber, validateObject } = require('../errors/validate');

const machine = binding('process/machine');

/** Buffers are on the heap, so nothing is external to it. */
function memoryUsage() {
  const { total: heapTotal, used: heapUsed, resident: rss } = machine.heap();
  return { rss, heapTotal, heapUsed, external: 0, arrayBuffers: 0 };
}

memoryUsage.rss = () => memoryUsage().rss;

/** The fields of `struct rusage` after its two times. */
const COUNTS = `maxRSS sharedMemorySize unsharedDataSize unsharedStackSize minorPageFault \
majorPageFault swappedOut fsRead fsWrite ipcSent ipcReceived signalsCount voluntaryContextSwitches \
involuntaryContextSwitches`.split(' ');

/** @param {boolean} ofThread */
function usageOf(ofThread) {
  const [userSeconds, userMicros, systemSeconds, systemMicros, ...counts] = machine.usage(ofThread);
  return {
    userCPUTime: userSeconds * 1e6 + userMicros,
    systemCPUTime: systemSeconds * 1e6 + systemMicros,
    ...Object.fromEntries(COUNTS.map((name, index) => [name, counts[index]])),
  };
}

const resourceUsage = () => usageOf(false);

/** @type {(ofThread: boolean) => (since?: NodeJS.CpuUsage) => NodeJS.CpuUsage} */
const timesOf = (ofThread) => (since) => {
  if (since) validateObject(since, 'prevValue');
  for (const key of since ? /** @type {const} */ (['user', 'system']) : []) {
    const value = /** @type {number} */ (since?.[key]);
    validateNumber(value, `prevValue.${key}`);
    if (!(value >= 0 && value <= Number.MAX_SAFE_INTEGER)) {
      const message = `The property 'prevValue.${key}' is invalid. Received ${value}`;
      throw coded(RangeError, 'ERR_INVALID_ARG_VALUE', message);
    }
  }
  const { userCPUTime, systemCPUTime } = usageOf(ofThread);
  return { user: userCPUTime - (since?.user ?? 0), system: systemCPUTime - (since?.system ?? 0) };
};

/** Returns the limit of a container, or 0 if there is none. */
function constrainedMemory() {
  const limit = machine.containerMemory(false);
  return limit < machine.memory(false) ? limit : 0;
}

const availableMemory = () =>
  constrainedMemory() ? machine.containerMemory(true) : machine.memory(true);

module.exports = {
  availableMemory,
  constrainedMemory,
  cpuUsage: timesOf(false),
  memoryUsage,
  resourceUsage,
  threadCpuUsage: timesOf(true),
};
