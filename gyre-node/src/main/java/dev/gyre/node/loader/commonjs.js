'use strict';
// CommonJS. Each step is called through Module, because packages replace the steps to hook loading.
// This file loads before any script does, so what few scripts need is in the files beside it.

const { links } = require('../lazy/lazy');
const process = require('../process/process');

const loader = binding('loader');
const { flags } = binding('process');

/** @typedef {{ paths?: string[] }} ResolveOptions */

/** What each request from each folder led to. @type {Map<string, string>} */
const resolved = new Map();

/** For each module that a cycle has reached while it loads, what ends the watch on it. @type {Map<Module, () => unknown>} */
const watched = new Map();

/** @type {{ hooks?: LoaderHooks, onCompile?: (name: string, code: string) => void, onLoad?: (module: Module) => void, isPreloading?: boolean }} */
const plugins = {};

/**
 * A package's "type" speaks for a file with no extension only when that is the main script.
 * @param {string} file
 */
const formatOf = (file) =>
  file.lastIndexOf('.') > file.lastIndexOf('/') || file === process.mainModule?.filename
    ? loader.formatOf(file)
    : undefined;

/** @type {(file: string) => { source: string, format?: string }} */
const read = (file) =>
  plugins.hooks?.read(file) ?? { source: compiler.read(file), format: formatOf(file) };

/** @param {string} file */
const folderOf = (file) => (file.includes('/') ? file.slice(0, file.lastIndexOf('/')) || '/' : '.');

/**
 * Returns the longest ending of a file's name that has a handler.
 * @param {string} file
 */
function extensionOf(file) {
  let dot = file.indexOf('.', file.lastIndexOf('/') + 2);
  while (dot >= 0 && !Module._extensions[file.slice(dot)]) dot = file.indexOf('.', dot + 1);
  return dot < 0 ? '.js' : file.slice(dot);
}

/**
 * @param {Module | null | undefined} parent
 * @param {Module} child
 */
function adopt(parent, child) {
  if (parent?.children && !parent.children.includes(child)) parent.children.push(child);
}

class Module {
  /** @type {Record<string, Module | undefined>} */
  static _cache = Object.create(null);
  /** @type {Record<string, string | undefined>} */
  static _pathCache = Object.create(null);
  /** @type {Record<string, (module: Module, file: string) => void>} */
  static _extensions = Object.assign(Object.create(null), {
    /** @type {(module: Module, file: string) => void} */
    '.js': (module, file) => {
      const { source, format } = read(file);
      module._compile(source, file, format);
    },
    /** @type {(module: Module, file: string) => void} */
    '.json': (target, file) =>
      void (target.exports = require('./json').parseJson(read(file).source, file)),
    /** @type {(module: Module, file: string) => void} */
    '.node': (_, file) => {
      throw require('../errors/errors').notBuilt(`The native addon ${file}`);
    },
  });

  id;
  path;
  /** @type {unknown} */
  exports = {};

  /**
   * @param {string} [id]
   * @param {Module | null} [parent]
   */
  constructor(id = '', parent = undefined) {
    this.id = id;
    this.path = folderOf(id);
    /** @type {string | null} */
    this.filename = null;
    this.loaded = false;
    /** @type {Module[]} */
    this.children = [];
    /** @type {string[] | undefined} */
    this.paths = undefined;
    this.parent = parent;
    Object.defineProperty(this, 'parent', { enumerable: false });
    if (flags['pending-deprecation']) require('./failures').deprecateParent(this);
    adopt(parent, this);
  }

  /** @param {string} folder */
  static _nodeModulePaths(folder) {
    return loader.searchPath(folder);
  }

  /**
   * @param {string} request
   * @param {Module | null} [parent]
   * @returns {string[] | null}
   */
  static _resolveLookupPaths(request, parent) {
    const own = parent?.filename ? folderOf(parent.filename) : '.';
    return require('./lookup').foldersFor(request, own, parent?.paths);
  }

  /**
   * @param {string} request
   * @param {string[] | null} [folders]
   * @param {boolean} [isMain]
   */
  static _findPath(request, folders, isMain = false) {
    const key = `${request}\0${folders?.join('\0') ?? ''}`;
    const file =
      Module._pathCache[key] ??
      loader.find(request, folders ?? [], Object.keys(Module._extensions), isMain);
    return file === undefined ? false : (Module._pathCache[key] = file);
  }

  /**
   * @param {string} request
   * @param {Module | null} [parent]
   * @param {boolean} [isMain]
   * @param {ResolveOptions} [options]
   * @returns {string}
   */
  static _resolveFilename(request, parent, isMain, options) {
    if (loader.builtinId(request)) return request;
    const direct = request[0] === '/' && Module._findPath(request, [], isMain);
    return direct || require('./lookup').lookUp(Module, request, parent, options);
  }

  /**
   * @param {string} request
   * @param {Module | null} [parent]
   * @param {boolean} [isMain]
   * @returns {unknown}
   */
  static _load(request, parent, isMain = false) {
    const key = `${parent?.path}\0${request}`;
    const hooked = plugins.hooks?.locate(request, parent, isMain);
    let file = hooked ?? resolved.get(key);
    if (file === undefined || (!hooked && Module._cache[file] === undefined)) {
      if (request.startsWith('node:')) return loadBuiltin(request);
      file = Module._resolveFilename(request, parent, isMain);
      if (parent?.path) resolved.set(key, file);
    }
    const cached = Module._cache[file];
    if (cached === undefined) {
      return loader.builtinId(file) ? loadBuiltin(file) : loadFile(file, parent, isMain);
    }
    adopt(parent, cached);
    const unwatch =
      cached.loaded === false && cached.paths && require('./cycles').watch(cached.exports);
    if (unwatch) watched.set(cached, unwatch);
    return cached.exports;
  }

  static runMain(file = process.argv[1]) {
    const path = loader.absolute(file);
    const { flags } = binding('process');
    if (!flags.import && !flags['experimental-loader']) Module._load(path, null, true);
    else
      links
        .esm?.()
        .runMainAt(binding('loader/modules').toUrl(Module._findPath(path, [], true) || path));
  }

  get isPreloading() {
    return plugins.isPreloading === true;
  }

  /** @param {string} file */
  load(file) {
    this.filename = file;
    this.paths = Module._nodeModulePaths(folderOf(file));
    Module._extensions[extensionOf(file)](this, file);
    this.loaded = true;
    watched.get(this)?.();
    watched.delete(this);
    plugins.onLoad?.(this);
  }

  /** @param {string} id */
  require(id) {
    if (typeof id !== 'string' || id === '') throw require('./failures').invalidId(id);
    const tracer = links.tracers?.require;
    if (tracer === undefined) return Module._load(id, this, false);
    const context = { __proto__: null, parentFilename: this.filename, id };
    return tracer.traceSync(Module._load, context, Module, id, this, false);
  }

  /**
   * @param {string} code
   * @param {string} file
   * @param {string} [format]
   * @returns {unknown}
   */
  _compile(code, file, format) {
    if (format?.startsWith('module')) return links.esm?.().loadInto(this, file, code, format);
    if (format === 'json') return void (this.exports = require('./json').parseJson(code, file));
    if (format?.endsWith('typescript')) {
      code = require('../typescript/typescript').stripModule(code, file);
    }
    plugins.onCompile?.(file, code);
    let body;
    try {
      body = compiler.compile(code, file);
    } catch (error) {
      if (format?.startsWith('commonjs')) throw require('./failures').inCommonJs(error, file);
      return links.esm?.().loadInto(this, file, code, error);
    }
    return body.call(this.exports, this.exports, requireFor(this), this, file, folderOf(file));
  }
}

/** Once a program has `module` or `fs`, these are replaced by functions that heed its patches. */
const compiler = { compile: loader.compile, read: loader.read };

/** @param {string} name */
function loadBuiltin(name) {
  const id = loader.builtinId(name);
  if (id === undefined) throw require('./failures').unknownBuiltin(name);
  return require('./public').load(id, compiler);
}

/**
 * @param {string} file
 * @param {Module | null | undefined} parent
 * @param {boolean} isMain
 */
function loadFile(file, parent, isMain) {
  const module = (Module._cache[file] = new Module(file, parent));
  if (isMain) Object.assign(process, { mainModule: Object.assign(module, { id: '.' }) });
  let loaded = false;
  // No catch, so that an uncaught error keeps the place where it was thrown.
  try {
    module.load(file);
    loaded = true;
  } finally {
    if (!loaded) {
      delete Module._cache[file];
      if (parent?.children) parent.children = parent.children.filter((each) => each !== module);
    }
  }
  return module.exports;
}

/** @param {Module} module */
function requireFor(module) {
  /** @param {string} id */
  const require = (id) => module.require(id);
  /** @type {(request: string, options?: ResolveOptions) => string} */
  const resolve = (request, options) =>
    plugins.hooks?.resolveRequest(checked(request), module, false, options).file ??
    Module._resolveFilename(checked(request), module, false, options);
  /** @param {string} request */
  const paths = (request) => Module._resolveLookupPaths(checked(request), module);
  const main = { value: process.mainModule, writable: true, enumerable: true, configurable: true };
  return Object.assign(Object.defineProperty(require, 'main', main), {
    resolve: Object.assign(resolve, { paths }),
    extensions: Module._extensions,
    cache: Module._cache,
  });
}

/** @param {string} request */
function checked(request) {
  require('../errors/validate').validateString(request, 'request');
  return request;
}

/**
 * Makes a module that is never loaded, for code that has none of its own to require from.
 * @param {string} id
 * @param {string} file
 */
function standIn(id, file) {
  const module = new Module(id);
  module.filename = file;
  module.paths = Module._nodeModulePaths(folderOf(file));
  return module;
}

module.exports = {
  formatOf,
  Module,
  compiler,
  folderOf,
  loadBuiltin,
  plugins,
  requireFor,
  standIn,
};
