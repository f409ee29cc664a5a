'use strict';
// Loads Gyre's own files. A file's id is its path from the parent of this folder, without ".js".
// Inside one, require() takes a relative path, a public module's name after "node:", or the name of
// an npm library that the build bundled.

const loader = binding('builtins');
const { compile, link, resolve, warmUp, globals, enumerableGlobals } = loader;

/** @type {Record<string, { exports: unknown }>} */
const modules = Object.create(null);
/** @type {Record<string, object>} */
const bindings = Object.create(null);

/** @param {string} name */
const bindingFor = (name) => (bindings[name] ??= warmUp(() => link(name)));

/** @param {string} id */
function evaluate(id) {
  const body = compile(id);
  if (body === undefined) return undefined;
  const module = (modules[id] = { exports: {} });
  /** @type {Record<string, { exports: unknown }>} */
  const required = Object.create(null);
  /** @param {string} request */
  const require = (request) => (required[request] ??= find(resolve(id, request))).exports;
  try {
    body(module.exports, require, module, bindingFor);
  } catch (error) {
    // A stack overflow can strike here. The next require must not get half a module.
    delete modules[id];
    throw error;
  }
  return module;
}

/** @param {string} id */
function find(id) {
  const module = modules[id] ?? warmUp(() => evaluate(id));
  if (module === undefined) throw new Error(`Gyre has no built-in module '${id}'`);
  return module;
}

/** @param {string} id */
const load = (id) => find(id).exports;

/** @param {string} id */
const isLoaded = (id) => id in modules;

/**
 * Returns a public module, or undefined if no folder declares it.
 * @param {string} name without `node:`
 */
function loadPublic(name) {
  const id = loader.fileOfModule(name);
  return id === undefined ? undefined : load(id);
}

/** @param {string} name */
const loadGlobal = (name) => Reflect.get(Object(load(loader.fileOfGlobal(name))), name);

module.exports = { load, loadPublic, loadGlobal, isLoaded, warmUp, globals, enumerableGlobals };
modules['kernel/builtins'] = module;
