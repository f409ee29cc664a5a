'use strict';
// When the program and its loop began and ended. The clock starts once the runtime is ready, so
// each milestone of the start is at 0.

const { INTERNAL, PerformanceEntry, now } = require('./entries');

const clock = binding('clock');

const MILESTONES = ['nodeStart', 'v8Start', 'environment', 'bootstrapComplete'];

/** @param {number} nanos -1 for what has yet to happen */
const toMillis = (nanos) => (nanos < 0 ? -1 : nanos / 1e6);

class PerformanceNodeTiming extends PerformanceEntry {
  get duration() {
    return now();
  }

  get loopStart() {
    return toMillis(clock.loopFacts().startedAt);
  }

  get loopExit() {
    return toMillis(clock.loopFacts().exitedAt);
  }

  get idleTime() {
    return this.loopStart < 0 ? 0 : clock.idleNanos() / 1e6;
  }

  /** The loop keeps no count of the events that were ready before it waited. */
  get uvMetricsInfo() {
    const { turns, events } = clock.loopFacts();
    return { loopCount: turns, events, eventsWaiting: events > 0 ? undefined : 0 };
  }

  toJSON() {
    const { duration, loopStart, loopExit, idleTime } = this;
    return { ...super.toJSON(), ...this, duration, loopStart, loopExit, idleTime };
  }
}

const facts = { name: 'node', entryType: 'node', startTime: 0, duration: 0 };
const nodeTiming = Object.assign(
  new PerformanceNodeTiming(INTERNAL, facts),
  Object.fromEntries(MILESTONES.map((name) => [name, 0])),
);

/**
 * Returns undefined for any other name.
 * @param {string} name
 * @returns {number | undefined}
 */
const timeOfMilestone = (name) =>
  [...MILESTONES, 'loopStart', 'loopExit'].includes(name) ? nodeTiming[name] : undefined;

module.exports = { nodeTiming, timeOfMilestone };
