'use strict';
// v8.promiseHooks. While one is on, promises take the engine's slower, general way.

const { invalidArgType } = require('../errors/errors');
const { kindOf } = require('../reflect/kind');

const native = binding('v8/promises');

/** In the order of the engine's numbers. */
const CHANGES = ['init', 'settled', 'before', 'after'];

/** @type {{ hook: AnyFunction }[][]} Each list is replaced, and never changed. */
const hooks = CHANGES.map(() => []);

/** @type {(change: number, promise: Promise<unknown>, parent?: Promise<unknown>) => void} */
function hear(change, promise, parent) {
  const thrown = [];
  for (const { hook } of hooks[change]) {
    try {
      if (change === 0) hook(promise, parent);
      else hook(promise);
    } catch (error) {
      thrown.push(error);
    }
  }
  for (const error of thrown)
    require('../process/uncaught').uncaught(error, undefined, 'uncaughtException');
}

/**
 * @param {number} change
 * @param {{ hook: AnyFunction }[]} list
 */
function replace(change, list) {
  hooks[change] = list;
  native.watch(hooks.some((each) => each.length > 0) ? hear : undefined);
}

/** @param {string} name */
const adder = (name) => (/** @type {AnyFunction} */ hook) => {
  if (typeof hook !== 'function' || kindOf(hook).startsWith('Async')) {
    throw invalidArgType(`${name}Hook`, 'Function', hook);
  }
  const change = CHANGES.indexOf(name);
  const entry = { hook };
  replace(change, [...hooks[change], entry]);
  return () =>
    replace(
      change,
      hooks[change].filter((each) => each !== entry),
    );
};

/** @param {Record<string, AnyFunction | undefined>} [callbacks] */
function createHook(callbacks = {}) {
  const stops = CHANGES.flatMap((name) => (callbacks[name] ? adder(name)(callbacks[name]) : []));
  return () => stops.forEach((stop) => stop());
}

const [onInit, onSettled, onBefore, onAfter] = CHANGES.map(adder);

module.exports = { createHook, onInit, onBefore, onAfter, onSettled };
