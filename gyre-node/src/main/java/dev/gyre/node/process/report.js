'use strict';
// process.report, on request only, with those of Node's sections that are true of a JVM.

const { notBuilt } = require('../errors/errors');
const { validateObject, validateString } = require('../errors/validate');
const { getActiveResourcesInfo } = require('./resources');
const { availableMemory, memoryUsage, resourceUsage } = require('./usage');

let written = 0;

/** @type {(error: Error | undefined, trigger: string, filename: string | null) => object} */
function describe(error = new Error('JavaScript Callstack'), trigger, filename) {
  validateObject(error, 'err');
  const os = require('node:os');
  const [message, ...frames] = String(error.stack).split(/\n\s*(?=at )/);
  const { rss, heapTotal, heapUsed } = memoryUsage();
  const { userCPUTime, systemCPUTime } = resourceUsage();
  return {
    header: {
      ...{ reportVersion: 5, event: 'JavaScript API', trigger, filename },
      dumpEventTime: new Date().toISOString().replace(/\.\d+/, ''),
      dumpEventTimeStamp: `${Date.now()}`,
      processId: process.pid,
      cwd: process.cwd(),
      commandLine: [process.argv0, ...process.execArgv, ...process.argv.slice(1)],
      nodejsVersion: process.version,
      glibcVersionRuntime: binding('process/machine').libcVersion(),
      ...{ wordSize: 64, arch: process.arch, platform: process.platform },
      ...{ componentVersions: { ...process.versions }, release: { ...process.release } },
      ...{ osName: os.type(), osRelease: os.release(), osVersion: os.version() },
      ...{ osMachine: os.machine(), host: os.hostname() },
    },
    javascriptStack: { message, stack: frames, errorProperties: { ...error } },
    javascriptHeap: { totalMemory: heapTotal, usedMemory: heapUsed },
    resourceUsage: {
      ...{ free_memory: os.freemem(), total_memory: os.totalmem(), rss },
      available_memory: availableMemory(),
      ...{ userCpuSeconds: userCPUTime / 1e6, kernelCpuSeconds: systemCPUTime / 1e6 },
    },
    libuv: getActiveResourcesInfo()
      .filter((name) => name.endsWith('Wrap') && !name.includes('Req'))
      .map((name) => ({ type: name.replace(/(Socket|Server)?Wrap/, '').toLowerCase() })),
    ...(report.excludeEnv ? {} : { environmentVariables: { ...process.env } }),
    sharedObjects: [],
  };
}

const report = {
  /** @param {Error} [error] */
  getReport: (error) => describe(error, 'GetReport', null),

  /** @type {(file?: string | Error, error?: Error) => string} */
  writeReport(file, error) {
    if (typeof file === 'object' && file !== null) return report.writeReport(undefined, file);
    if (file !== undefined) validateString(file, 'file');
    const stamp = new Date()
      .toISOString()
      .replace(/[-:]|\..*/g, '')
      .replace('T', '.');
    const serial = `${++written}`.padStart(3, '0');
    const name = file || report.filename || `report.${stamp}.${process.pid}.0.${serial}.json`;
    const text = `${JSON.stringify(describe(error, 'API', name), null, report.compact ? 0 : 2)}\n`;
    if (name === 'stdout' || name === 'stderr') process[name].write(text);
    else
      require('node:fs').writeFileSync(require('node:path').resolve(report.directory, name), text);
    return name;
  },
  directory: '',
  filename: '',
  compact: false,
  excludeNetwork: false,
  excludeEnv: false,
};

for (const name of ['reportOnFatalError', 'reportOnSignal', 'reportOnUncaughtException']) {
  Object.defineProperty(report, name, {
    enumerable: true,
    get: () => false,
    set(isOn) {
      if (isOn) throw notBuilt(`process.report.${name}`);
    },
  });
}

module.exports = report;
