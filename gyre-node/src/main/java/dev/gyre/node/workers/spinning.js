'use strict';
// In virtual time only one thread runs, so one that spins on shared memory must let the others in.

const { giveWay } = binding('workers/thread');

const SPINS = 100;

/** @type {unknown[]} */
let last = [];
let repeats = 0;

for (const name of ['load', 'compareExchange', 'exchange']) {
  const original = Reflect.get(Atomics, name);
  const { [name]: watched } = {
    /** @type {(array: unknown, index: unknown, ...rest: unknown[]) => unknown} */
    [name](array, index, ...rest) {
      const value = original(array, index, ...rest);
      repeats = last[0] === index && last[1] === value ? repeats + 1 : 0;
      last = [index, value];
      if (repeats % SPINS === SPINS - 1) giveWay();
      return value;
    },
  };
  Reflect.set(Atomics, name, watched);
}
