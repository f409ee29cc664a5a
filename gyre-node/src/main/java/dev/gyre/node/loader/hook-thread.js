'use strict';
// The worker in which the hooks of module.register run. Its own imports go through them too.

const process = require('../process/process');
const { runChain } = require('./chain');
const { importFrom } = require('./esm');
const { useAsyncHooks } = require('./hooks');
const { registrar } = require('./register');
const steps = require('./steps');

/** @type {import('./chain').Hooks[]} */
const all = [];

/** Hooks from before import attributes had that name still use the old one. @param {any} holder */
function withOldName(holder) {
  const warn = () =>
    process.emitWarning(
      'Use `importAttributes` instead of `importAssertions`',
      'ExperimentalWarning',
    );
  if (Object.keys(holder).includes('importAssertions')) {
    warn();
    holder.importAttributes ??= holder.importAssertions;
  }
  return Object.defineProperty(holder, 'importAssertions', {
    get: () => (warn(), holder.importAttributes),
    set(value) {
      warn();
      holder.importAttributes = value;
    },
    enumerable: false,
    configurable: true,
  });
}

/** @type {HookSteps['load']} */
function loadLast(url, context) {
  const loaded = steps.load(url, context);
  // Unless a hook gives its text, CommonJS is left to require().
  return loaded.format === 'commonjs' ? { ...loaded, source: null } : loaded;
}

/** @type {(step: 'resolve' | 'load', last: AnyFunction, ...rest: [string, object]) => Promise<any>} */
const run = async (step, last, subject, context) =>
  runChain({ step, all, last, isAsync: true }, subject, withOldName(context));

/** @type {Required<HookState>['later'] & Record<string, AnyFunction>} */
const service = {
  async resolve(specifier, context) {
    const result = await run('resolve', steps.resolve, specifier, context);
    const { url, format, importAttributes } = withOldName({ ...result });
    return { url, format, importAttributes };
  },

  async load(url, context) {
    const { format, responseURL, source } = await run('load', loadLast, url, context);
    return { format, responseURL, source };
  },

  async register(specifier, parentUrl, data) {
    /** @type {any} */
    const { initialize, resolve, load } = await importFrom(specifier, parentUrl, {});
    all.push({ url: specifier, resolve, load });
    await initialize?.(data);
  },
};

/** @param {unknown} value */
const isCloneable = (value) => typeof value !== 'function' && typeof value !== 'symbol';

/** @param {unknown} error */
function describe(error) {
  if (!(error instanceof Error)) {
    return { value: isCloneable(error) ? error : require('node:util').inspect(error) };
  }
  const own = Object.entries(error).filter(([, value]) => isCloneable(value));
  return { value: error, properties: Object.fromEntries(own) };
}

function serve() {
  const { port, bell } = require('node:worker_threads').workerData;
  /** @type {Set<number>} */
  const open = new Set();
  /** @param {import('./register').Reply} message */
  function reply(message) {
    port.postMessage(message);
    Atomics.add(bell, 0, 1);
    Atomics.notify(bell, 0);
    if (open.delete(Number(message.id)) && open.size === 0) port.ref();
  }
  useAsyncHooks(service);
  registrar.take = (args) => void service.register(...args);
  port.on('message', async (/** @type {any} */ { id, step, args }) => {
    open.add(id);
    // If the loop runs dry now, the hook can never answer.
    port.unref();
    try {
      reply({ id, kind: 'value', value: await service[step](...args) });
    } catch (error) {
      reply({ id, kind: 'error', ...describe(error) });
    }
  });
  process.on('beforeExit', () => open.forEach((id) => reply({ id, kind: 'never' })));
  process.on('uncaughtException', (error) => reply({ kind: 'uncaught', ...describe(error) }));
  process.on('exit', (value) => reply({ kind: 'exit', value }));
}

module.exports = { serve };
