'use strict';
// The globals that Node shares with browsers. Each loads on first use.

const { defineLazy } = require('../lazy');

defineLazy(globalThis, {
  performance: () => ({ now: () => binding('process/clock').nanos() / 1e6 }),
});
