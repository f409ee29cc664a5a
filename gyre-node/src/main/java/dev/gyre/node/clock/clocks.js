'use strict';
// Puts Date and Atomics.wait on the loop's clock. The engine's own use the machine's, with no hook.

const clock = binding('clock');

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

const engineWait = Atomics.wait;

/** @type {(array: any, index: number, value: any, millis?: number) => string} */
const wait = (array, index, value, millis = Infinity) => {
  if (clock.takesTurns()) return engineWait(array, index, value, millis);
  const end = clock.nanos() + millis * 1e6;
  // There is no other thread to end a wait early, so in virtual time one that can end is a spin.
  const result = engineWait(array, index, value, clock.isReal || !(end < Infinity) ? millis : 0);
  while (result === 'timed-out' && clock.nanos() < end);
  return result;
};
Reflect.set(Atomics, 'wait', wait);

if (!clock.isReal) require('./intl-clock');
if (!clock.isEnglish) require('./zone-names');
