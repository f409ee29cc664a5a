'use strict';
// The console's methods beyond log and error.

const { optionsFor } = require('./colors');
const { format } = require('./format');

const { nanos } = binding('clock');

/** @param {number} millis */
function formatDuration(millis) {
  if (millis < 1000) return `${Number(millis.toFixed(3))}ms`;
  if (millis < 60_000) return `${(millis / 1000).toFixed(3)}s`;
  const seconds = ((millis % 60_000) / 1000).toFixed(3).padStart(6, '0');
  const minutes = Math.floor(millis / 60_000);
  if (minutes < 60) return `${minutes}:${seconds} (m:ss.mmm)`;
  const pastHour = `${minutes % 60}`.padStart(2, '0');
  return `${Math.floor(minutes / 60)}:${pastHour}:${seconds} (h:mm:ss.mmm)`;
}

/** @param {Record<string, AnyFunction>} console */
function createTimers(console) {
  /** @type {Map<string, number>} */
  const started = new Map();
  Object.defineProperty(console, '_times', { value: started, configurable: true });
  /** @type {(method: string, label: string, args: unknown[]) => void} */
  const report = (method, label, args) => {
    const start = started.get(label);
    if (start === undefined)
      process.emitWarning(`No such label '${label}' for console.${method}()`);
    else console.log('%s: %s', label, formatDuration((nanos() - start) / 1e6), ...args);
  };
  return {
    time(label = 'default') {
      if (!started.has(`${label}`)) started.set(`${label}`, nanos());
      else process.emitWarning(`Label '${label}' already exists for console.time()`);
    },
    timeLog(label = 'default', /** @type {unknown[]} */ ...args) {
      report('timeLog', `${label}`, args);
    },
    timeEnd(label = 'default') {
      report('timeEnd', `${label}`, []);
      started.delete(`${label}`);
    },
  };
}

/** @param {Record<string, AnyFunction>} console */
function createCounters(console) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return {
    count(label = 'default') {
      const count = (counts.get(`${label}`) ?? 0) + 1;
      counts.set(`${label}`, count);
      console.log(`${label}: ${count}`);
    },
    countReset(label = 'default') {
      if (!counts.delete(`${label}`)) process.emitWarning(`Count for '${label}' does not exist`);
    },
  };
}

/**
 * @param {Record<string, AnyFunction>} console
 * @param {import('./core').Printer} printer
 * @returns {Record<string, AnyFunction>}
 */
function createExtras(console, printer) {
  const { out } = printer;
  const inspectOptions = () => optionsFor(out, printer.options);

  /** @type {Record<string, AnyFunction>} */
  const extras = {
    ...createTimers(console),
    ...createCounters(console),
    trace(...args) {
      const site = { name: 'Trace', message: format(args, out, printer.options), stack: '' };
      Error.captureStackTrace(site, extras.trace);
      console.error(site.stack);
    },
    group(...args) {
      if (args.length > 0) console.log(...args);
      printer.indent += printer.step;
    },
    groupEnd() {
      printer.indent = printer.indent.slice(printer.step.length);
    },
    dir(value, options) {
      const { inspect } = require('../inspect/inspect');
      printer.line(out, inspect(value, { customInspect: false, ...inspectOptions(), ...options }));
    },
    table(data, columns) {
      if (columns !== undefined) require('../errors/validate').validateArray(columns, 'properties');
      const isTabular = typeof data === 'object' && data !== null;
      console.log(isTabular ? require('./table').drawTable(data, columns, inspectOptions()) : data);
    },
    assert(holds, ...args) {
      if (holds) return;
      if (typeof args[0] === 'string')
        console.warn(`Assertion failed: ${args[0]}`, ...args.slice(1));
      else console.warn('Assertion failed', ...args);
    },
    clear() {
      if (out.stream().isTTY && process.env.TERM !== 'dumb') out.write('\x1b[1;1H\x1b[0J');
    },
    // These three speak only to an attached debugger, in Node too.
    profile() {},
    profileEnd() {},
    timeStamp() {},
  };
  return { ...extras, groupCollapsed: extras.group };
}

module.exports = { createExtras };
