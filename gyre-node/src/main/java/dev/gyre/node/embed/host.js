'use strict';
// The JavaScript half of a call from Java. dev.gyre.node.embed calls these functions.

const { coded } = require('../errors/errors');
const { links } = require('../lazy/lazy');

const { hasOwn } = Object;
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
  const { boundBigInts, boundSplit } = require('./bounds');
  if (java.bigIntBits() > 0) boundBigInts(java.bigIntBits());
  boundSplit(java.heapLimit());
  Object.assign(globalThis, java.globals());
  java.ready();
}

/** @param {string} id */
function javaModule(id) {
  const own = id === 'java:call' ? { signal: () => java.signal() } : undefined;
  const exports = javaModules.get(id) ?? java.module(id.slice('java:'.length)) ?? own;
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
 * Does what a Request's verb says with a property.
 * @param {string} verb
 * @param {any} owner
 * @param {string} key
 * @param {unknown[]} args
 * @param {string} [specifier] if the owner is a module
 */
function act(verb, owner, key, args, specifier) {
  if (verb === 'SET') return void (owner[key] = args[0]);
  const member = owner[key];
  if (verb === 'GET') return member;
  if (typeof member === 'function') {
    return verb === 'CALL' ? Reflect.apply(member, owner, args) : new member(...args);
  }
  if (specifier === undefined) {
    throw coded(TypeError, 'ERR_NO_SUCH_METHOD', `The object has no method named '${key}'`);
  }
  const message = `The export '${key}' of '${specifier}' is not a function`;
  throw coded(TypeError, 'ERR_NO_SUCH_EXPORT', message);
}

/**
 * @param {Token<'Call'>} call
 * @param {string} verb
 * @param {string} name
 * @param {unknown[]} args
 * @param {string} folder
 * @param {string} specifier
 */
function useExport(call, verb, name, args, folder, specifier) {
  const exports = loaded.get(specifier);
  // The usual call, with no search and no further closure.
  if (verb === 'CALL' && exports && hasOwn(exports, name)) {
    return answer(call, () => act(verb, exports, name, args, specifier));
  }
  const found = () => find(loaded.get(specifier), specifier, name);
  const use = () => (verb === 'LOAD' ? undefined : act(verb, ...found(), args, specifier));
  const useOnceLoaded = () =>
    load(call, folder, specifier).then(() => (java.hasEnded(call) ? undefined : use()));
  const holder = verb === 'GET' ? () => found()[0] : undefined;
  answer(call, loaded.has(specifier) ? use : useOnceLoaded, holder);
}

/**
 * @param {Token<'Call'>} call
 * @param {string} verb
 * @param {string} name
 * @param {unknown[]} args
 * @param {any} value a function or an object that Java holds
 * @param {unknown} receiver
 */
function useValue(call, verb, name, args, value, receiver) {
  if (verb === 'APPLY') return answer(call, () => Reflect.apply(value, receiver, args));
  answer(call, () => act(verb, value, name, args), verb === 'GET' ? () => value : undefined);
}

/**
 * @param {Token<'Call'>} call
 * @param {any} cursor
 * @param {boolean} goesOn
 * @param {boolean} isWholeResult whether to cancel the stream is to cancel its call
 */
function step(call, cursor, goesOn, isWholeResult) {
  answer(call, goesOn ? cursor.next : cursor.cancel);
  if (!goesOn && isWholeResult && !cursor.hasEnded()) java.abort();
}

/**
 * A module belongs to every call, so it is loaded outside the context of the one that came first.
 * @param {Token<'Call'>} first
 * @param {string} folder
 * @param {string} specifier
 */
function load(first, folder, specifier) {
  let promise = loading.get(specifier);
  if (promise !== undefined) return promise;
  const stores = context.get();
  context.set(java.loadingContext(first));
  promise = require('../loader/load')
    .load(specifier, folder)
    .then(
      (exports) => {
        java.loaded();
        loaded.set(specifier, exports);
      },
      (error) => {
        java.loaded();
        loading.delete(specifier);
        throw error;
      },
    );
  loading.set(specifier, promise);
  context.set(stores);
  return promise;
}

/** @type {(controller: { abort(reason: unknown): void }, name: string) => void} */
function abort(controller, name) {
  const why = name === 'TimeoutError' ? "The call's deadline has passed" : 'The call was cancelled';
  controller.abort(new (require('../web/dom-exception').DOMException)(why, name));
}

/** @param {string} [abortedBy] */
function newController(abortedBy) {
  const controller = new (require('../web/abort').AbortController)();
  if (abortedBy !== undefined) abort(controller, abortedBy);
  return controller;
}

links.javaModule = javaModule;

module.exports = {
  abort,
  /** @type {(call: Token<'Call'>, promise: unknown) => void} */
  follow: (call, promise) => answer(call, () => promise),
  newController,
  start,
  step,
  useExport,
  useValue,
};
