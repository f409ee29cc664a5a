'use strict';
// Evaluates a project's modules for Vitest, in place of Vite, whose parser and compiler are native.
// As there, a namespace is a plain object that a spy can change, and packages load as on Node.

const { dirname, join } = require('node:path');
const { types } = require('node:util');
const { load } = require('../loader/load');
const process = require('../process/process');
const { cached, compile } = require('./compile');
const project = require('./project');
const { findOwn } = require('./resolve');
const { toFunctionBody } = require('./rewrite');

const conductor = binding('suite');
const loader = binding('loader');
const engine = binding('loader/modules');

const PARAMETERS = '__scope, __module, require, module, exports, __filename, __dirname';
const STYLE = /\.(css|less|s[ac]ss|styl)$/;
const ASSET = /\.(png|jpe?g|gif|svg|webp|ico|woff2?|mp[34]|txt|pdf)$/;

/**
 * A module as Vitest's own `resetModules` expects it.
 * @typedef {{ promise?: Promise<any>, exports?: any, evaluated?: boolean, importers: Set<never> }} Node
 */

/** @type {(target: object, name: string, get: () => unknown) => void} */
const expose = (target, name, get) =>
  void Object.defineProperty(target, name, { get, enumerable: true, configurable: true });

const newNamespace = () => Object.defineProperty({}, Symbol.toStringTag, { value: 'Module' });

/** Gives what CommonJS exports as the default, and by name. @type {(exports: any, into?: any) => object} */
function namespaceOf(exports, into = newNamespace()) {
  const isModule = types.isModuleNamespaceObject(exports);
  for (const name of Object.keys(Object(exports) === exports ? exports : {})) {
    expose(into, name, () => exports[name]);
  }
  if (!isModule && !(exports?.__esModule && 'default' in exports))
    expose(into, 'default', () => exports);
  return into;
}

class Modules extends Map {
  /** Vitest 4 looks for the modules here. */
  idToModuleMap = this;
  /** Returns what stands in for a module, if anything. @type {(id: string, chain: string[]) => Promise<any> | undefined} */
  mocked = () => undefined;
  /** @type {Map<string, Promise<object>>} */
  #packages = new Map();
  /** @type {Map<string, AnyFunction>} */
  #functions = new Map();

  /** @param {{ find: string, flags?: string, replacement: string }[]} aliases */
  constructor(aliases) {
    super();
    this.aliases = aliases;
  }

  /** @param {Node} node */
  invalidateModule(node) {
    Object.assign(node, { promise: undefined, exports: undefined, evaluated: false });
  }

  /** @param {string} specifier */
  #aliased(specifier) {
    for (const { find, flags, replacement } of this.aliases) {
      const pattern = flags === undefined ? find : new RegExp(find, flags);
      const fits =
        typeof pattern === 'string'
          ? specifier === find || specifier.startsWith(find.endsWith('/') ? find : `${find}/`)
          : pattern.test(specifier);
      if (fits) return specifier.replace(pattern, replacement);
    }
    return specifier;
  }

  /** Returns a path with any query, or the URL of a built-in. @type {(specifier: string, importer: string) => string} */
  resolve(specifier, importer) {
    const [, bare, query] = /^(.[^?]*)(.*)$/s.exec(this.#aliased(specifier)) ?? [];
    const name = bare.startsWith('file:') ? engine.toPath(bare) : bare;
    const builtin = loader.builtinId(name);
    if (builtin) return `node:${builtin.replace(/^node:/, '')}`;
    const own =
      findOwn(name, importer) ?? (name[0] === '/' && findOwn(`.${name}`, join(project.root, '_')));
    if (own) return own + query;
    try {
      return engine.toPath(engine.resolve(name, engine.toUrl(importer)));
    } catch {
      return project.requireAt(importer).resolve(name);
    }
  }

  /** @type {(specifier: string, importer: string, chain?: string[]) => Promise<any>} */
  async import(specifier, importer, chain = []) {
    const mock = this.mocked(specifier, chain);
    if (mock) return mock;
    const id = this.resolve(specifier, importer);
    return this.mocked(id, chain) ?? this.actual(id, chain);
  }

  /**
   * @param {string} id
   * @param {string[]} [chain] the modules that wait for this one
   * @returns {Promise<any>}
   */
  async actual(id, chain = []) {
    if (!project.isOwn(id) && !STYLE.test(id)) {
      const specifier = id[0] === '/' ? engine.toUrl(id) : id;
      if (!this.#packages.has(id))
        this.#packages.set(
          id,
          load(specifier).then((all) => namespaceOf(all)),
        );
      return this.#packages.get(id);
    }
    /** @type {Node} */
    const node = this.get(id) ?? { importers: new Set() };
    this.set(id, node);
    if (chain.includes(id) && node.exports) return node.exports;
    node.promise ??= this.#evaluate(id, (node.exports = newNamespace()), [...chain, id]).finally(
      () => (node.evaluated = true),
    );
    return node.promise;
  }

  /** @param {string} file */
  #compile(file) {
    const source = project.read(file);
    const body = cached('vitest', file, source, () =>
      toFunctionBody(/\.([cm]?ts|[jt]sx)$/.test(file) ? compile(source, file, 'module') : source),
    );
    const key = `${file}\0${body}`;
    if (!this.#functions.has(key)) {
      // The body is a function of its own, so that it may declare `require` or `__dirname` itself.
      const code = `return (${PARAMETERS}) => (async () => {${body}\n})()`;
      this.#functions.set(key, loader.compile(code, file)());
    }
    return /** @type {AnyFunction} */ (this.#functions.get(key));
  }

  /** @type {(id: string, namespace: any, chain: string[]) => Promise<object>} */
  async #evaluate(id, namespace, chain) {
    const [file, query] = id.split('?');
    if (query === 'raw') return Object.assign(namespace, { default: project.read(file) });
    if (query === 'url' || ASSET.test(file)) {
      return Object.assign(namespace, { default: file.slice(project.root.length) });
    }
    if (STYLE.test(file)) return Object.assign(namespace, { default: {} });
    if (file.endsWith('.json')) return namespaceOf(JSON.parse(project.read(file)), namespace);
    if (!/\.[cm]?[jt]sx?$/.test(file)) conductor.lacks(`${file} needs a plugin of Vite's`);

    const scope = Object.create(null);
    /** @type {any[]} */
    let requests = [];
    /** @param {(from: string) => boolean} isDue */
    const link = async (isDue) => {
      for (const { from, imports, exports, isStar } of requests.filter((each) =>
        isDue(each.from),
      )) {
        const other = await this.import(from, file, chain);
        const getter = (/** @type {string} */ name) => () => (name === '*' ? other : other[name]);
        for (const [name, as] of imports) expose(scope, as, getter(name));
        for (const [name, as] of exports) expose(namespace, as, getter(name));
        for (const name of isStar ? Object.keys(other) : []) {
          if (name !== 'default' && !(name in namespace)) expose(namespace, name, getter(name));
        }
      }
    };
    const url = engine.toUrl(file);
    const context = {
      meta: {
        ...{ url, filename: file, dirname: dirname(file), env: process.env },
        resolve: (/** @type {string} */ specifier) => engine.resolve(specifier, url),
        glob: () => {
          throw require('../errors/errors').notBuilt('import.meta.glob');
        },
      },
      import: (/** @type {unknown} */ specifier) => this.import(`${specifier}`, file, chain),
      /** @type {(getters: Record<string, () => unknown>, all: any[]) => Promise<void>} */
      declare(getters, all) {
        for (const [name, get] of Object.entries(getters)) expose(namespace, name, get);
        requests = all;
        return link((from) => from === 'vitest');
      },
      link: () => link((from) => from !== 'vitest'),
    };
    const exports = {};
    const module = { exports };
    await this.#compile(file)(
      scope,
      context,
      project.requireAt(file),
      module,
      exports,
      file,
      dirname(file),
    );
    const isCommonJs = module.exports !== exports || Object.keys(exports).length > 0;
    return isCommonJs ? namespaceOf(module.exports, namespace) : namespace;
  }
}

module.exports = { Modules, namespaceOf };
