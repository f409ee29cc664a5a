'use strict';
// mock.module: stands in for a module, both for import and for require().

const { validateBoolean, validateObject, validateString } = require('../errors/validate');
const { invalidArgValue } = require('../errors/errors');
const { Module, standIn } = require('../loader/commonjs');
const { registry } = require('../loader/graph');
const { formatAt } = require('../loader/sources');
const { invalidState } = require('./failures');

const engine = binding('loader/modules');
const loader = binding('loader');

/** By the URL of the module that each stands in for. @type {Map<string, MockModuleContext>} */
const mocks = new Map();
let instances = 0;

/** @type {(() => void) | undefined} */
let unhook;

/** @param {string} name a built-in's, or a path */
function urlOf(name) {
  const id = loader.builtinId(name);
  return id === undefined ? engine.toUrl(name) : `node:${id.replace(/^node:/, '')}`;
}

function hook() {
  const { _load } = Module;
  Module._load = (request, parent, isMain) => {
    // An import of CommonJS comes here with no parent, and has met the hook below.
    const mock = parent && mocks.get(urlOf(Module._resolveFilename(request, parent, isMain)));
    return mock ? mock.required() : _load.call(Module, request, parent, isMain);
  };
  const hooks = require('../loader/hooks').registerHooks({
    /** @type {(specifier: string, context: any, next: AnyFunction) => any} */
    resolve(specifier, context, next) {
      const found = next(specifier, context);
      const mock = context.conditions.includes('import') && mocks.get(found.url.split('?')[0]);
      return mock ? { url: mock.imported(context.importAttributes.type) } : found;
    },
  });
  return () => {
    Module._load = _load;
    hooks.deregister();
  };
}

/** @param {any} options */
function exportsIn({ exports, namedExports, ...rest }) {
  if (namedExports !== undefined) validateObject(namedExports, 'options.namedExports');
  const hasDefault = 'defaultExport' in rest;
  if (exports === undefined) {
    const all = Object.defineProperties({}, Object.getOwnPropertyDescriptors(namedExports ?? {}));
    return hasDefault ? Object.assign(all, { default: rest.defaultExport }) : all;
  }
  validateObject(exports, 'options.exports');
  if (namedExports === undefined && !hasDefault) return exports;
  const other = hasDefault ? 'defaultExport' : 'namedExports';
  throw invalidArgValue('options.exports', exports, `cannot be used with 'options.${other}'`);
}

class MockModuleContext {
  #url;
  #exports;
  #caches;
  /** @type {string[]} */
  #keys = [];
  /** @type {{ value: unknown } | undefined} */
  #cached;

  /** @type {(specifier: string | URL, options: any, caller: string) => MockModuleContext} */
  static start(specifier, options = {}, caller) {
    const name = specifier instanceof URL ? specifier.href : specifier;
    validateString(name, 'specifier');
    validateObject(options, 'options');
    validateBoolean(options.cache ?? false, 'options.cache');
    const exports = exportsIn(options);
    let url;
    try {
      url = engine.resolve(name, engine.toUrl(caller));
    } catch {
      url = urlOf(Module._resolveFilename(name, standIn(caller, caller)));
    }
    if (mocks.has(url)) throw invalidState(`Cannot mock '${name}'. The module is already mocked.`);
    const mock = new MockModuleContext(url, exports, options.cache === true);
    mocks.set(url, mock);
    unhook ??= hook();
    return mock;
  }

  /**
   * @param {string} url
   * @param {any} exports
   * @param {boolean} caches
   */
  constructor(url, exports, caches) {
    this.#url = url;
    this.#exports = exports;
    this.#caches = caches;
  }

  /** Returns the default export, or a new object, with the named ones on it. */
  required() {
    if (this.#cached) return this.#cached.value;
    const { default: whole, ...named } = Object.getOwnPropertyDescriptors(this.#exports);
    const value = whole ? this.#exports.default : {};
    if (Object.keys(named).length > 0) {
      if (Object(value) !== value) {
        throw new Error(
          'Cannot create mock because named exports cannot be applied to the provided default export.',
        );
      }
      Object.defineProperties(value, named);
    }
    if (this.#caches) this.#cached = { value };
    return value;
  }

  /** Returns the URL under which the loader now finds it. @param {string} [type] */
  imported(type) {
    const url = `mock:${this.#url}?${this.#caches ? 0 : ++instances}`;
    const key = type === undefined ? url : `${url} ${type}`;
    if (registry.has(key)) return url;
    const isModule =
      this.#url.startsWith('file:') && !/^(commonjs|json|$)/.test(formatAt(this.#url) ?? '');
    const values = isModule ? this.#exports : { ...this.#exports, default: this.#whole() };
    const record = engine.facade(url, Object.keys(values), () => {});
    for (const name of Object.keys(values)) engine.set(record, name, values[name]);
    registry.set(key, { record: () => record });
    this.#keys.push(key);
    return url;
  }

  /** A file that says nothing of its kind may be an ES module, whose default can be anything. */
  #whole() {
    const given = this.#exports.default;
    return 'default' in this.#exports && Object(given) !== given ? given : this.required();
  }

  restore() {
    if (mocks.get(this.#url) !== this) return;
    mocks.delete(this.#url);
    for (const key of this.#keys) registry.delete(key);
    if (mocks.size > 0) return;
    unhook?.();
    unhook = undefined;
  }
}

module.exports = { MockModuleContext };
