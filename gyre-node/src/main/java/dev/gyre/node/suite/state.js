'use strict';
// Takes back what a pass has left in the process, so that it cannot hide a race from the next.

const process = require('../process/process');

const { chdir, cwd } = process;
const events = /** @type {import('node:events').EventEmitter} */ (process);

const FAKEABLE =
  'Date setTimeout clearTimeout setInterval clearInterval setImmediate clearImmediate'.split(' ');

/** @type {(env: Record<string, any>, wanted: Record<string, any>) => void} */
function setEnv(env, wanted) {
  for (const name of Object.keys(env)) if (!(name in wanted)) delete env[name];
  for (const [name, value] of Object.entries(wanted)) if (env[name] !== value) env[name] = value;
}

/** The globals that were there once a file had been loaded. @type {WeakMap<object, Set<string>>} */
const loadedGlobals = new WeakMap();

/**
 * A package defines its globals only once, so those of the first load must stay.
 * @param {object} global
 */
function noteLoaded(global) {
  if (!loadedGlobals.has(global)) loadedGlobals.set(global, new Set(Object.keys(global)));
}

/**
 * Returns a function that makes a realm's globals, environment and listeners as they are now.
 * @param {any} global
 */
function noteState(global = globalThis) {
  const own = global.process;
  const { env } = own;
  const variables = { ...env };
  const folder = cwd();
  const timers = FAKEABLE.map((name) => [name, global[name]]);
  /** @type {Map<string | symbol, unknown[]>} */
  const listeners = new Map(events.eventNames().map((name) => [name, events.listeners(name)]));
  return () => {
    const known = loadedGlobals.get(global);
    if (known) for (const name of Object.keys(global)) if (!known.has(name)) delete global[name];
    for (const [name, value] of timers) if (global[name] !== value) global[name] = value;
    setEnv((own.env = env), variables);
    if (cwd() !== folder) chdir(folder);
    for (const name of events.eventNames()) {
      for (const listener of events.listeners(name)) {
        if (!listeners.get(name)?.includes(listener))
          events.off(name, /** @type {AnyFunction} */ (listener));
      }
    }
  };
}

module.exports = { noteLoaded, noteState };
