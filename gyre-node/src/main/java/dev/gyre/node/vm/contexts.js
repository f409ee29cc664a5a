'use strict';

const { invalidArgType } = require('../errors/errors');
const { validateBoolean, validateObject } = require('../errors/validate');
const { validateOneOf, validateString } = require('../errors/validate');
const { warmUp } = require('../kernel/builtins');
const { importerFor } = require('./imports');

const native = binding('vm');
const { resolve } = binding('builtins');

const DONT_CONTEXTIFY = Symbol('vm_context_no_contextify');

/** @type {WeakMap<object, Token<'Realm'>>} */
const realms = new WeakMap();

/** @param {any} object */
function isContext(object) {
  if (!Array.isArray(object)) validateObject(object, 'object');
  return realms.has(object);
}

/** @param {any} context */
function realmOf(context) {
  if (!isContext(context)) throw invalidArgType('contextifiedObject', 'vm.Context', context);
  return realms.get(context);
}

/**
 * Runs a file of Gyre's in another realm, and those that it requires.
 * @param {Token<'Realm'>} realm
 * @param {string} id
 * @param {Record<string, { exports: any }>} loaded
 */
function loadInto(realm, id, loaded) {
  if (id in loaded) return loaded[id].exports;
  const module = (loaded[id] = { exports: {} });
  /** @param {string} request */
  const require = (request) => warmUp(() => loadInto(realm, resolve(id, request), loaded));
  native.compileBuiltin(realm, id)(module.exports, require, module, Object(binding));
  return module.exports;
}

/**
 * @param {any} object
 * @param {any} options
 * @param {(option: string) => string} keyOf the name under which the caller takes an option
 */
function contextOf(object, options, keyOf) {
  validateObject(options, 'options');
  for (const key of [keyOf('name'), keyOf('origin')]) {
    if (options[key] !== undefined) validateString(options[key], `options.${key}`);
  }
  const { [keyOf('codeGeneration')]: allowed = {}, microtaskMode } = options;
  validateObject(allowed, `options.${keyOf('codeGeneration')}`);
  const { strings = true, wasm = true } = allowed;
  validateBoolean(strings, `options.${keyOf('codeGeneration')}.strings`);
  validateBoolean(wasm, `options.${keyOf('codeGeneration')}.wasm`);
  validateOneOf(microtaskMode, 'options.microtaskMode', ['afterEvaluate', undefined]);
  if (object !== DONT_CONTEXTIFY && isContext(object)) return object;

  let context = object;
  const importer = importerFor(options.importModuleDynamically, '', () => context);
  return warmUp(() => {
    const realm = native.newRealm(microtaskMode !== undefined, importer);
    loadInto(realm, 'vm/furnish', {})(strings, wasm);
    if (object === DONT_CONTEXTIFY) context = native.globalOf(realm);
    else native.contextify(realm, object);
    realms.set(context, realm);
    return context;
  });
}

/** @type {(object?: any, options?: any) => any} */
function createContext(object = {}, options = {}) {
  return contextOf(object, options, (option) => option);
}

/**
 * As createContext, from options that are also a script's.
 * @type {(object: any, options: any) => any}
 */
const newContext = (object = {}, options = {}) =>
  contextOf(object, options, (option) => `context${option[0].toUpperCase()}${option.slice(1)}`);

module.exports = { DONT_CONTEXTIFY, createContext, isContext, newContext, realmOf, realms };
