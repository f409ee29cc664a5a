'use strict';
// Loads Jest's own packages, with Gyre's resolver in place of theirs. Jest 30's is native.

const { join, resolve } = require('node:path');
const vm = require('node:vm');
const { Module } = require('../loader/commonjs');
const project = require('./project');

const loader = binding('loader');

/**
 * Finds a module as Jest's default resolver does.
 * @type {(request: string, options: any) => string | undefined}
 */
function find(request, { basedir, conditions, extensions, moduleDirectory, paths }) {
  if (loader.builtinId(request)) return request;
  const endings = [...(extensions ?? ['.js'])];
  if (/^(\.\.?(\/|$)|\/)/.test(request)) {
    const slash = request.endsWith('/') ? '/' : '';
    return loader.find(resolve(basedir, request) + slash, [], endings, false);
  }
  const names = [moduleDirectory ?? 'node_modules'].flat();
  const folders = loader
    .searchPath(basedir)
    .flatMap((modules) => names.map((name) => resolve(modules, '..', name)));
  return loader.under(
    [...(conditions ?? ['require', 'node', 'default'])],
    () =>
      loader.findInOwnPackage(request, join(basedir, '_')) ??
      loader.find(request, [...folders, ...(paths ?? [])], endings, false),
  );
}

/** What Jest 30 uses of unrs-resolver. */
class ResolverFactory {
  /** @param {any} options */
  constructor(options) {
    this.options = options;
  }

  /** @param {any} options */
  cloneWithOptions(options) {
    return new ResolverFactory(options);
  }

  clearCache() {}

  /** @type {(basedir: string, request: string) => { path?: string, error?: string }} */
  sync(basedir, request) {
    const { conditionNames: conditions, extensions, modules: moduleDirectory } = this.options;
    const path = find(request, { basedir, conditions, extensions, moduleDirectory });
    return path ? { path } : { error: `Cannot find module '${request}'` };
  }

  /** @type {(basedir: string, request: string) => Promise<object>} */
  async async(basedir, request) {
    return this.sync(basedir, request);
  }
}

/** Returns a way to load each package that Jest's core depends on. */
function jestPackages() {
  const core = join(project.needPackage('jest', '@jest/core'), 'package.json');
  const need = project.requireAt(core);
  const native = project.findPackage('jest', '@jest/core', 'jest-resolve', 'unrs-resolver');
  if (native) {
    const file = need.resolve(native);
    const exports = { ResolverFactory };
    Module._cache[file] = Object.assign(new Module(file), { exports, loaded: true });
  }
  const { default: Resolver } = need('jest-resolve');
  const { findNodeModule } = Resolver;
  /** @type {(request: string, options: any) => string | null} */
  Resolver.findNodeModule = (request, options) =>
    (!options.resolver && find(request, options)) || findNodeModule(request, options);
  return need;
}

/** Code with no importer of its own is parsed once for all passes and runtimes. */
class SharedScript extends vm.Script {
  /**
   * @param {string} code
   * @param {{ filename: string }} options
   */
  constructor(code, { filename }) {
    super(code, { filename });
  }
}

/** @type {(body: string, parameters: string[], options: any) => unknown} */
const compileFunction = (body, parameters, options) =>
  new SharedScript(`(function (${parameters}) {${body}\n})`, options).runInContext(
    options.parsingContext,
  );

/** Returns Jest's class of runtimes, which takes every file for CommonJS. @param {any} need */
function loadRuntime(need) {
  const file = need.resolve('jest-runtime');
  const module = new Module(file);
  const own = {
    ...vm,
    Script: SharedScript,
    compileFunction,
    SyntheticModule: undefined,
    SourceTextModule: undefined,
  };
  module.require = (id) => (/^(node:)?vm$/.test(id) ? own : Module._load(id, module));
  module.load(file);
  return Object(module.exports).default;
}

module.exports = { jestPackages, loadRuntime };
