'use strict';

const { defineLazy } = require('../lazy/lazy');
const { EventTarget } = require('../web/event-target');
const { defineInterface, requireArguments } = require('../web/interface');
const buffer = require('./resource-buffer');

const clock = binding('clock');
const entries = () => require('./entries');
const histograms = () => require('./histogram');
const resources = () => require('./resources');
const timeline = () => require('./timeline');

const INTERNAL = Symbol('internal');

class Performance extends EventTarget {
  /** @param {symbol} [key] */
  constructor(key = undefined) {
    if (key !== INTERNAL) throw require('../errors/errors').illegalConstructor();
    super();
  }

  get timeOrigin() {
    return clock.origin;
  }

  get nodeTiming() {
    return require('./node-timing').nodeTiming;
  }

  now() {
    return clock.nanos() / 1e6;
  }

  /** @param {Parameters<typeof import('./timeline').mark>} args */
  mark(...args) {
    return timeline().mark(...args);
  }

  /** @param {Parameters<typeof import('./timeline').measure>} args */
  measure(...args) {
    return timeline().measure(...args);
  }

  /** @param {string} [name] */
  clearMarks(name) {
    timeline().clear('mark', name);
  }

  /** @param {string} [name] */
  clearMeasures(name) {
    timeline().clear('measure', name);
  }

  /** @param {Parameters<typeof import('./resources').markResourceTiming>} args */
  markResourceTiming(...args) {
    return resources().markResourceTiming(...args);
  }

  clearResourceTimings() {
    buffer.entries.length = 0;
  }

  /** @param {number} size */
  setResourceTimingBufferSize(size) {
    requireArguments(arguments.length, 'maxSize');
    buffer.limit = size >>> 0;
  }

  getEntries() {
    return timeline().all().getEntries();
  }

  /** @param {string} type */
  getEntriesByType(type) {
    requireArguments(arguments.length, 'type');
    return timeline().all().getEntriesByType(type);
  }

  /**
   * @param {string} name
   * @param {string} [type]
   */
  getEntriesByName(name, type) {
    requireArguments(arguments.length, 'name');
    return timeline().all().getEntriesByName(name, type);
  }

  /** @param {{ idle: number, active: number }[]} earlier a start, or else an end and a start */
  eventLoopUtilization(...earlier) {
    const [waited, { startedAt }] = [clock.idleNanos() / 1e6, clock.loopFacts()];
    const [end, start = { idle: 0, active: 0 }] = earlier[1]
      ? earlier
      : [{ idle: waited, active: (clock.nanos() - startedAt) / 1e6 - waited }, earlier[0]];
    if (startedAt < 0) return { idle: 0, active: 0, utilization: 0 };
    const idle = end.idle - start.idle;
    const active = end.active - start.active;
    return { idle, active, utilization: active / (idle + active) || 0 };
  }

  /** @param {Parameters<typeof import('./timeline').timerify>} args */
  timerify(...args) {
    return timeline().timerify(...args);
  }

  toJSON() {
    const { nodeTiming, timeOrigin } = this;
    return { nodeTiming, timeOrigin, eventLoopUtilization: this.eventLoopUtilization() };
  }
}
defineInterface(Performance);

const perfHooks = {
  Performance,
  performance: new Performance(INTERNAL),
  eventLoopUtilization: Performance.prototype.eventLoopUtilization,
  timerify: Performance.prototype.timerify,
  constants: {},
};
buffer.onFull = () =>
  perfHooks.performance.dispatchEvent(
    new (require('../web/event').Event)('resourcetimingbufferfull'),
  );
defineLazy(perfHooks, {
  createHistogram: () => histograms().createHistogram,
  monitorEventLoopDelay: () => histograms().monitorEventLoopDelay,
  PerformanceEntry: () => entries().PerformanceEntry,
  PerformanceMark: () => entries().PerformanceMark,
  PerformanceMeasure: () => entries().PerformanceMeasure,
  PerformanceResourceTiming: () => resources().PerformanceResourceTiming,
  PerformanceObserver: () => timeline().PerformanceObserver,
  PerformanceObserverEntryList: () => entries().PerformanceObserverEntryList,
});

module.exports = /** @type {typeof import('node:perf_hooks')} */ (
  /** @type {unknown} */ (perfHooks)
);
