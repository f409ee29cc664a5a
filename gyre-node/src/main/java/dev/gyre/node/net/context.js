'use strict';
// A socket, a parser, a timer and a write each call back in the async context in which they began.

const context = binding('hooks/context');

/** @typedef {ReturnType<typeof context.get> | undefined} Context Undefined is the empty one. */

/**
 * A throw leaves the context in place, for the listeners of uncaughtException.
 * @template Result
 * @param {Context} inner
 * @param {() => Result} work
 */
function runIn(inner, work) {
  const outer = context.get();
  context.set(inner);
  const result = work();
  context.set(outer);
  return result;
}

/**
 * Makes a callback run in the context of now.
 * @template Value
 * @param {(value?: Value) => void} callback
 * @returns {(value?: Value) => void}
 */
function later(callback) {
  const now = context.get();
  return (value) => runIn(now, () => callback(value));
}

module.exports = { current: context.get, enter: context.set, later, runIn };
