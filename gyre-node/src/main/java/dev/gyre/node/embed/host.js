'use strict';
// The JavaScript half of a call from Java. dev.gyre.node.embed calls these functions.

const { coded } = require('../errors/errors');
const { links } = require('../lazy/lazy');

const java = binding('embed');
const context = binding('hooks/context');

/**
 * Loaded modules are kept apart from loading ones, so that a call to one takes no extra job.
 * @type {Map<string, any>}
 */
const loaded = new Map();
/** @type {Map<string, Promise<unknown>>} */
const loading = new Map();
/** @type {Map<string, Record<string, unknown>>} */
const javaModules = new Map();

function start() {
  require('./faults');
  Object.assign(globalThis, java.globals());
  java.ready();
}

/** @param {string} id */
function javaModule(id) {
  const exports = javaModules.get(id) ?? java.module(id.slice('java:'.length));
  if (exports === undefined) {
    throw coded(Error, 'ERR_UNKNOWN_BUILTIN_MODULE', `The host gave no module named '${id}'`);
  }
  javaModules.set(id, exports);
  return exports;
}

/**
 * Reports what `work` returns or throws, or what its promise settles with.
 * @param {Token<'Call'>} call
 * @param {() => any} work
 * @param {() => unknown} [holder] gives `this` for a result that is a function
 */
function answer(call, work, holder) {
  let result;
  try {
    result = work();
    if (typeof result?.then !== 'function') return java.succeed(call, result, holder?.());
  } catch (error) {
    return java.fail(call, error);
  }
  Promise.resolve(result).then(
    (value) => java.succeed(call, value, holder?.()),
    (error) => java.fail(call, error),
  );
}

/**
 * Returns the object that has an export, and its key there.
 * @param {any} exports
 * @param {string} specifier
 * @param {string} name
 * @returns {[any, string]}
 */
function find(exports, specifier, name) {
  for (const owner of [exports, exports?.default]) {
    const isInherited = owner?.[name] === Reflect.get(Object.prototype, name);
    if (Object(owner) === owner && (Object.hasOwn(owner, name) || !isInherited))
      return [owner, name];
  }
  if (name === 'default') return [{ default: exports }, name];
  const names = Object.keys(exports ?? {}).slice(0, 20);
  const message = `'${specifier}' has no export named '${name}'. It has: ${names.join(', ')}`;
  throw coded(TypeError, 'ERR_NO_SUCH_EXPORT', message);
}

/**
 * @param {Token<'Call'>} call
 * @param {string} folder
 * @param {string} specifier
 * @param {string} name
 * @param {unknown[] | undefined} args undefined to get the export rather than call it
 */
function useExport(call, folder, specifier, name, args) {
  const use = () => {
    const [owner, key] = find(loaded.get(specifier), specifier, name);
    if (args === undefined) return owner[key];
    if (typeof owner[key] === 'function') return owner[key](...args);
    const message = `The export '${name}' of '${specifier}' is not a function`;
    throw coded(TypeError, 'ERR_NO_SUCH_EXPORT', message);
  };
  const holder = args ? undefined : () => find(loaded.get(specifier), specifier, name)[0];
  answer(call, () => (loaded.has(specifier) ? use() : load(folder, specifier).then(use)), holder);
}

/**
 * A module belongs to every call, so it is loaded outside the context of the one that came first.
 * @param {string} folder
 * @param {string} specifier
 */
function load(folder, specifier) {
  const stores = context.get();
  context.set(undefined);
  const promise =
    loading.get(specifier) ??
    require('../loader/load')
      .load(specifier, folder)
      .then(
        (exports) => void loaded.set(specifier, exports),
        (error) => {
          loading.delete(specifier);
          throw error;
        },
      );
  loading.set(specifier, promise);
  context.set(stores);
  return promise;
}

links.javaModule = javaModule;

module.exports = {
  /** @type {(call: Token<'Call'>, callee: AnyFunction, receiver: unknown, args: unknown[]) => void} */
  callFunction: (call, callee, receiver, args) =>
    answer(call, () => Reflect.apply(callee, receiver, args)),
  /** @type {(call: Token<'Call'>, promise: unknown) => void} */
  follow: (call, promise) => answer(call, () => promise),
  start,
  /** @type {(call: Token<'Call'>, cursor: any, method: 'next' | 'cancel') => void} */
  step: (call, cursor, method) => answer(call, cursor[method]),
  useExport,
};
