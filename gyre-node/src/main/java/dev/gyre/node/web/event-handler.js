'use strict';

const { targets } = require('./event-target');

/**
 * Adds a property such as `onabort`. A handler that replaces another keeps its place in the order.
 * @param {object} prototype
 * @param {string} type
 */
function defineEventHandler(prototype, type) {
  /** @type {WeakMap<object, { handler: AnyFunction, listener: import('./event-target').Listener }>} */
  const slots = new WeakMap();
  Object.defineProperty(prototype, `on${type}`, {
    enumerable: true,
    configurable: true,
    get() {
      return slots.get(targets.of(this))?.handler ?? null;
    },
    set(handler) {
      const listeners = targets.of(this);
      const slot = slots.get(listeners);
      if (typeof handler !== 'function') {
        slots.delete(listeners);
        listeners.remove(type, slot?.listener);
      } else if (slot) {
        slot.handler = handler;
      } else {
        /** @param {unknown} event */
        const callback = (event) => slots.get(listeners)?.handler.call(this, event);
        const listener = { callback, capture: false };
        slots.set(listeners, { handler, listener });
        listeners.add(type, listener);
      }
    },
  });
}

module.exports = { defineEventHandler };
