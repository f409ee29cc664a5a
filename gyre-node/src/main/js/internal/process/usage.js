'use strict';
// What the process uses of the machine. The figures are the whole JVM's.

const machine = binding('process/machine');

function memoryUsage() {
  const [heapTotal, heapUsed, rss] = machine.heap();
  return { rss, heapTotal, heapUsed, external: 0, arrayBuffers: 0 };
}

memoryUsage.rss = () => memoryUsage().rss;

/**
 * The JVM does not tell user time from system time.
 * @param {{ user: number }} [since]
 */
const cpuUsage = (since) => ({ user: machine.cpuMicros() - (since?.user ?? 0), system: 0 });

module.exports = { cpuUsage, memoryUsage };
