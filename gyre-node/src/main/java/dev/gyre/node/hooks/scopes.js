'use strict';
// Which asynchronous resource is running, and the hooks that hear when that changes.

const context = binding('hooks/context');

/**
 * @typedef {{ id: number, trigger: number, resource: object, isOver?: boolean }} Scope
 * @typedef {'init' | 'before' | 'after' | 'destroy' | 'promiseResolve'} Change
 * @typedef {{ hook: object, callbacks: Partial<Record<Change, AnyFunction>> }} Listener
 */

/** The list is replaced, and never changed, so that a hook may enable another. */
const enabled = { listeners: /** @type {Listener[]} */ ([]) };

/** @type {Scope[]} */
const entered = [];
/** @type {number[]} */
const ended = [];
const topLevel = {};
let lastId = 1;

/** The main script is the first callback. Any other gets its id when that is first asked for. */
let latest = { callback: 1, id: 1, trigger: 0, resource: topLevel };

/** @returns {Scope} */
function running() {
  if (entered.length > 0) return entered[entered.length - 1];
  const callback = context.callbacksBegun();
  if (callback !== latest.callback) latest = { ...latest, callback, id: ++lastId };
  return latest;
}

/** @param {Change} change */
const isHeard = (change) => enabled.listeners.some(({ callbacks }) => callbacks[change]);

/** @type {(change: Change, ...args: unknown[]) => void} */
function tell(change, ...args) {
  try {
    for (const { hook, callbacks } of enabled.listeners) callbacks[change]?.apply(hook, args);
  } catch (error) {
    // A listener for uncaughtException would run with its scope half entered.
    enabled.listeners = [];
    require('../process/uncaught').die(error);
  }
}

/** @type {(resource: object, trigger?: number) => Scope} */
const newScope = (resource, trigger = running().id) => ({ id: ++lastId, trigger, resource });

/** @param {Scope} scope */
function enter(scope) {
  entered.push(scope);
  tell('before', scope.id);
}

/** @param {Scope | undefined} scope */
function leave(scope) {
  if (scope === undefined || entered.at(-1) !== scope) return;
  tell('after', scope.id);
  entered.pop();
}

/** Leaves the scopes that an uncaught error came out of. */
function unwind() {
  while (entered.length > 0) leave(entered.at(-1));
}

function tellOfEnded() {
  while (ended.length > 0) ended.splice(0).forEach((id) => tell('destroy', id));
}

/** @param {Pick<Scope, 'id' | 'isOver'> | undefined} scope */
function end(scope) {
  if (scope === undefined || scope.isOver) return;
  scope.isOver = true;
  if (!isHeard('destroy') || ended.push(scope.id) > 1) return;
  context.soon(tellOfEnded);
  // There may be no further turn of the loop.
  if (process.listenerCount('beforeExit', tellOfEnded) === 0) process.on('beforeExit', tellOfEnded);
}

/** @type {FinalizationRegistry<number> | undefined} */
let collected;

/** @param {Scope} scope */
function endWhenCollected(scope) {
  if (!isHeard('destroy')) return;
  collected ??= new FinalizationRegistry((id) => end({ id }));
  collected.register(scope.resource, scope.id, scope);
}

/** @param {Scope} scope */
function endByHand(scope) {
  collected?.unregister(scope);
  end(scope);
}

module.exports = {
  ...{ enabled, end, endByHand, endWhenCollected, enter },
  ...{ leave, newScope, running, tell, unwind },
};
