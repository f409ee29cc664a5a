'use strict';
// Loads Gyre's own modules. A module's id is its path under src/main/js, without ".js".
// Inside one, require() takes a relative path, or the name of an npm library that the build bundled.

const { compile, link, resolve, warmUp } = binding('builtins');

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
  const require = (request) => (required[request] ??= mustFind(resolve(id, request))).exports;
  try {
    body(module.exports, require, module, bindingFor);
  } catch (error) {
    // A stack overflow can strike here. The next require must not get half a module.
    delete modules[id];
    throw error;
  }
  return module;
}

/**
 * Returns a module, or undefined if Gyre has none of that id.
 * @param {string} id
 */
function find(id) {
  return modules[id] ?? warmUp(() => evaluate(id));
}

/** @param {string} id */
function mustFind(id) {
  const module = find(id);
  if (module === undefined) throw new Error(`Gyre has no built-in module '${id}'`);
  return module;
}

/** @param {string} id */
const load = (id) => mustFind(id).exports;

/** @param {string} id */
const isLoaded = (id) => id in modules;

module.exports = { find, load, isLoaded, warmUp };
modules['internal/builtins'] = module;
