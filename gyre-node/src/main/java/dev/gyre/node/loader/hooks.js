'use strict';
// The hooks in force. The loader knows nothing of them until the first is registered.

const { validateFunction } = require('../errors/validate');
const { runChain } = require('./chain');
const { plugins } = require('./commonjs');
const { hookedImports } = require('./hooked-imports');
const { hookedRequire } = require('./hooked-require');
const steps = require('./steps');

/** Those of module.registerHooks. @type {import('./chain').Hooks[]} */
const all = [];

/** @type {HookState} */
const state = {
  hasSyncHooks: () => all.length > 0,
  run: (step, subject, context, last) =>
    runChain({ step, all, last: last ?? (state.now ?? steps)[step] }, subject, context),
};

const hooks = { ...hookedImports(state), ...hookedRequire(state) };

function update() {
  plugins.hooks = all.length > 0 || state.later ? hooks : undefined;
}

/** @param {import('./chain').Hooks} options */
function registerHooks({ resolve, load }) {
  if (resolve !== undefined) validateFunction(resolve, 'hooks.resolve');
  if (load !== undefined) validateFunction(load, 'hooks.load');
  const own = { resolve, load };
  all.push(own);
  update();
  const deregister = () => {
    if (all.includes(own)) all.splice(all.indexOf(own), 1);
    update();
  };
  return Object.freeze({ resolve, load, deregister });
}

/**
 * Puts the hooks of module.register beneath the others.
 * @param {HookState['later']} later asks them
 * @param {HookState['now']} [now] asks them and waits, which their own thread cannot
 */
function useAsyncHooks(later, now) {
  Object.assign(state, { later, now });
  update();
}

module.exports = { registerHooks, useAsyncHooks };
