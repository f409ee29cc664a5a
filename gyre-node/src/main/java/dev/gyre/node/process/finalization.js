'use strict';
// process.finalization: callbacks at the end of the program, for objects that are still alive then.

const { invalidArgType } = require('../errors/errors');
const { validateFunction } = require('../errors/validate');
const { warnExperimental } = require('./warnings');

/** @type {Set<{ event: string, target: WeakRef<object>, callback: AnyFunction }>} */
const entries = new Set();
const collected = new FinalizationRegistry((/** @type {any} */ entry) => entries.delete(entry));

/** @param {'exit' | 'beforeExit'} event */
function registerer(event) {
  function finalize() {
    for (const entry of entries) {
      const target = entry.event === event && entries.delete(entry) && entry.target.deref();
      if (target) entry.callback(target, event);
    }
  }
  return (/** @type {object} */ target, /** @type {AnyFunction} */ callback) => {
    warnExperimental(`process.finalization.register${event === 'exit' ? '' : 'BeforeExit'}`);
    if (Object(target) !== target) throw invalidArgType('obj', 'object', target);
    validateFunction(callback, 'fn');
    if (process.listenerCount(event, finalize) === 0) process.on(event, finalize);
    const entry = { event, target: new WeakRef(target), callback };
    entries.add(entry);
    collected.register(target, entry);
  };
}

module.exports = {
  register: registerer('exit'),
  registerBeforeExit: registerer('beforeExit'),
  /** @param {object} target */
  unregister(target) {
    for (const entry of entries) if (entry.target.deref() === target) entries.delete(entry);
  },
};
