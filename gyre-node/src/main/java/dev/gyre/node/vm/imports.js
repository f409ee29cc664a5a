'use strict';
// What import() does in a script, by its option importModuleDynamically.

const process = require('../process/process');
const { coded } = require('../errors/errors');
const { validateFunction } = require('../errors/validate');
const { isModuleNamespaceObject } = require('../util/types');

const USE_MAIN_CONTEXT_DEFAULT_LOADER = Symbol('vm_dynamic_import_main_context_default');
const FLAG = '--experimental-vm-modules';

/** @type {WeakSet<object>} Each vm.Module. */
const modules = new WeakSet();
const warned = new Set();

/** @param {string} feature */
function warnOnce(feature) {
  if (warned.has(feature)) return;
  warned.add(feature);
  const warning = `${feature} is an experimental feature and might change at any time`;
  process.emitWarning(warning, 'ExperimentalWarning');
}

/** @param {string} code @param {string} message */
const refusal = (code, message) => async () => {
  throw coded(TypeError, `ERR_VM_DYNAMIC_IMPORT_CALLBACK_${code}`, message);
};

/**
 * @param {any} option
 * @param {string} filename
 * @param {() => unknown} referrer
 * @returns {(specifier: string, attributes: Record<string, string>, isSource: boolean) => Promise<unknown>}
 */
function importerFor(option, filename, referrer) {
  if (option === undefined)
    return refusal('MISSING', 'A dynamic import callback was not specified.');
  if (option === USE_MAIN_CONTEXT_DEFAULT_LOADER) {
    const from = /^(\/|file:)/.test(filename) ? filename : '[vm]';
    return (specifier, attributes, isSource) => {
      warnOnce('vm.USE_MAIN_CONTEXT_DEFAULT_LOADER');
      return require('../loader/esm').importFrom(specifier, from, attributes, isSource);
    };
  }
  validateFunction(option, 'options.importModuleDynamically');
  if (!binding('process').flags[FLAG.slice(2)]) {
    return refusal('MISSING_FLAG', `A dynamic import callback was invoked without ${FLAG}`);
  }
  return async (specifier, attributes, isSource) => {
    const phase = isSource ? 'source' : 'evaluation';
    const module = await option(specifier, referrer(), { __proto__: null, ...attributes }, phase);
    if (isSource) {
      throw new SyntaxError(`Source phase import object is not defined for module '${specifier}'`);
    }
    if (isModuleNamespaceObject(module)) return module;
    if (modules.has(module)) {
      if (module.status === 'errored') throw module.error;
      return module.namespace;
    }
    throw coded(Error, 'ERR_VM_MODULE_NOT_MODULE', 'Provided module is not an instance of Module');
  };
}

module.exports = { USE_MAIN_CONTEXT_DEFAULT_LOADER, importerFor, modules, warnOnce };
