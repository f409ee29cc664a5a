'use strict';
// Work of several calls, such as removing a tree, is written once as a plan: a generator that
// yields each call. Running it gives the synchronous form, or the one that takes a turn per call.

const { fail } = require('./forms');

/**
 * @template T
 * @typedef {Generator<(done: FsDone<any>) => unknown, T, any>} Plan
 */

/**
 * The plan of one call.
 * @template Result
 * @template {unknown[]} Args
 * @param {FsCall<Args, Result>} call
 * @param {Args} args
 * @returns {Plan<Result>}
 */
function* step(call, ...args) {
  return yield (done) => call(done, ...args);
}

/**
 * @template T
 * @param {Plan<T>} plan
 */
function runNow(plan) {
  let state = plan.next();
  while (!state.done) {
    let value;
    try {
      value = state.value(undefined);
    } catch (error) {
      state = plan.throw(error);
      continue;
    }
    state = plan.next(value);
  }
  return state.value;
}

/**
 * @template T
 * @param {FsCallback<T>} done
 * @param {Plan<T>} plan
 */
function runLater(done, plan) {
  /** @type {(error: unknown, value?: unknown) => void} */
  const resume = (error, value) => {
    let state;
    try {
      state = error ? plan.throw(error) : plan.next(value);
    } catch (failure) {
      return fail(done, failure);
    }
    if (state.done) return state.value === undefined ? fail(done, null) : done(null, state.value);
    try {
      state.value(resume);
    } catch (refused) {
      resume(refused);
    }
  };
  resume(null);
}

/**
 * Runs a plan as a call.
 * @template T
 * @param {FsDone<T>} done
 * @param {Plan<T>} plan
 */
const run = (done, plan) => /** @type {T} */ (done ? runLater(done, plan) : runNow(plan));

/**
 * Runs plans side by side, or one by one if synchronous. It ends at the first failure.
 * @type {FsCall<[plans: Plan<void>[]]>}
 */
function runAll(done, plans) {
  if (done === undefined) return plans.forEach(runNow);
  let left = plans.length;
  for (const plan of plans) {
    runLater((error) => {
      if (left > 0 && (error || --left === 0)) {
        left = 0;
        done(error);
      }
    }, plan);
  }
}

/**
 * @param {Plan<void>[]} plans
 * @returns {Plan<void>}
 */
function* all(plans) {
  if (plans.length > 0) yield* step(runAll, plans);
}

module.exports = { all, run, step };
