'use strict';
// Puts Date on the loop's clock. The engine's own reads the machine's, and has no hook.

const clock = binding('process/clock');

const EngineDate = globalThis.Date;

/** @param {unknown[]} args */
function Date(...args) {
  if (new.target === undefined) return new EngineDate(clock.date()).toString();
  return Reflect.construct(EngineDate, args.length > 0 ? args : [clock.date()], new.target);
}

EngineDate.now = { now: () => clock.date() }.now;
for (const name of ['length', 'prototype', 'now', 'parse', 'UTC']) {
  Object.defineProperty(Date, name, { ...Object.getOwnPropertyDescriptor(EngineDate, name) });
}
EngineDate.prototype.constructor = Date;
Reflect.set(globalThis, 'Date', Date);
