'use strict';
// The modules that have been imported, by URL, and how a graph of them is read and linked.

const { plugins } = require('./commonjs');
const { formatAt, sourceAt, textOf } = require('./sources');

const loader = binding('loader');
const engine = binding('loader/modules');

/**
 * Anything that can be imported.
 * @typedef {object} Importable
 * @property {(wanted: Wanted) => EsModule} record
 * @property {() => unknown} [value] what require() would give, if it is not an ES module
 * @property {() => boolean} [isLoading] whether it is CommonJS whose body is on the stack
 * @property {boolean} [isJson]
 * @property {boolean} [isMain]
 * @property {object} [compiled] what `import source` gives
 */

/** @type {Wanted} */
const EVERYTHING = { names: [], all: true };

/** @type {Map<string, Importable>} */
const registry = new Map();

/** What a module has imported once, it imports again, even if the file has gone. @type {Map<string, string>} */
const resolved = new Map();

const facades = () => require('./facades');
const refusals = () => require('./refusals');

/** A module in ES syntax. */
class SourceModule {
  url;
  isMain = false;
  /** The file that first required it. @type {string | null | undefined} */
  requiredBy;
  /** Unset until its whole graph has been read. @type {SourceModule[] | undefined} */
  imports;
  /** Its imports of every kind, by specifier. @type {Map<string, Importable>} */
  dependencies = new Map();
  /** What hooks have found for its requests ahead of time. @type {Importable[] | undefined} */
  found;

  /**
   * @param {string} url
   * @param {string} code
   * @param {object} [more] further members of its import.meta
   */
  constructor(url, code, more) {
    this.url = url;
    plugins.onCompile?.(url, code);
    this.parsed = engine.parse(code, url, (meta) => {
      require('./meta').fillMeta(Object.assign(meta, more), this);
    });
  }

  record() {
    return this.parsed;
  }

  /** Returns this module and every ES module that it imports, directly or not. */
  reach() {
    /** @type {Set<SourceModule>} */
    const reached = new Set([this]);
    for (const module of reached) for (const each of module.imports ?? []) reached.add(each);
    return [...reached];
  }
}

/**
 * Parses as an ES module what has failed as CommonJS. If it is neither, the parser that got further
 * had the right idea.
 * @param {string} url
 * @param {string} code
 * @param {unknown} commonJsError
 */
function parseInstead(url, code, commonJsError) {
  if (!(commonJsError instanceof SyntaxError)) throw commonJsError;
  try {
    return new SourceModule(url, code);
  } catch (error) {
    const [script, module] = [commonJsError, error].map(binding('process').siteOfError);
    const further =
      script && module && (module.line - script.line || module.column - script.column);
    throw further && further > 0 ? error : commonJsError;
  }
}

/**
 * Returns the ES module at a URL, whose code the caller has read.
 * @param {string} url
 * @param {string} code
 * @param {unknown} [commonJsError] given if only its syntax says that it is an ES module
 */
function define(url, code, commonJsError) {
  const known = registry.get(url);
  if (known instanceof SourceModule) return known;
  const module = commonJsError
    ? parseInstead(url, code, commonJsError)
    : new SourceModule(url, code);
  registry.set(url, module);
  return module;
}

/**
 * It is instantiated only if it is run, and `import source` does not run it.
 * @param {string} url
 * @param {ModuleSource} bytes
 * @returns {Importable}
 */
function webAssembly(url, bytes) {
  const { compile, outline } = require('./wasm');
  const compiled = compile(bytes, url);
  const { code, start } = outline(compiled, url);
  /** @type {SourceModule} */
  const module = new SourceModule(url, code, {
    start: (/** @type {object[]} */ ...imports) => start(engine.namespace(module.parsed), imports),
  });
  return Object.assign(module, { compiled });
}

/**
 * @param {string} url
 * @param {string | undefined} format
 * @param {ModuleSource} [source] if a hook gave it
 * @param {{ isLater: boolean }} [hooked] given if hooks have been asked
 * @returns {Importable}
 */
function make(url, format, source, hooked) {
  const text = () => textOf(source ?? sourceAt(url));
  if (format === 'builtin') return facades().builtin(url);
  if (format === 'json') return facades().json(url, text, hooked !== undefined);
  if (format === 'wasm') return webAssembly(url, source ?? sourceAt(url, format));
  if (format === 'commonjs' && source === undefined)
    return facades().commonJs(url, { format }, hooked);
  const [, kind, types] = /^(module|commonjs)?-?(typescript)?$/.exec(format ?? '') ?? [];
  if (format && !kind && !types) throw refusals().unknownFormat(format, url);
  const name = url.startsWith('file:') ? engine.toPath(url) : url;
  const code = types ? require('../typescript/typescript').stripModule(text(), name) : text();
  if (kind === 'module') return new SourceModule(url, code);
  try {
    if (!kind) loader.compile(code, name);
  } catch (error) {
    return parseInstead(url, code, error);
  }
  return facades().commonJs(url, { format: 'commonjs', source: code }, hooked);
}

/**
 * @param {string} url
 * @param {Record<string, string>} [attributes] checked against the module, if given
 * @returns {Importable}
 */
function fetch(url, attributes) {
  let module = registry.get(url);
  for (const key in attributes)
    if (key !== 'type') refusals().checkAttributes(attributes, false, url);
  const format = module ? undefined : formatAt(url);
  const isJson = module?.isJson ?? format === 'json';
  if (attributes && (isJson || Object.keys(attributes).length > 0)) {
    refusals().checkAttributes(attributes, isJson, url);
  }
  registry.set(url, (module ??= make(url, format)));
  return module;
}

/** @type {(specifier: string, parentUrl: string) => string} */
function resolve(specifier, parentUrl) {
  try {
    return engine.resolve(specifier, parentUrl);
  } catch (error) {
    throw require('./suggest').withSuggestion(error, specifier, parentUrl);
  }
}

/**
 * @param {string} specifier
 * @param {string | undefined} parentUrl which the main script lacks
 * @param {Record<string, string>} attributes
 */
function find(specifier, parentUrl, attributes) {
  if (plugins.hooks) return plugins.hooks.find(specifier, parentUrl, attributes);
  if (parentUrl === undefined) return fetch(engine.resolveMain(specifier), attributes);
  const key = `${parentUrl} ${specifier}`;
  const url = resolved.get(key) ?? resolve(specifier, parentUrl);
  resolved.set(key, url);
  return fetch(url, attributes);
}

/**
 * Returns what `import source` gives.
 * @param {Importable} module
 * @param {string} specifier
 */
function sourceOf(module, specifier) {
  const name = module instanceof SourceModule ? module.url : specifier;
  if (module.compiled) return module.compiled;
  throw new SyntaxError(`Source phase import object is not defined for module '${name}'`);
}

/**
 * Reads what one module imports, and returns the ES modules among that.
 * @param {SourceModule} module
 */
function readImports({ url, parsed, dependencies, found }) {
  return engine.requests(parsed).flatMap((request, index) => {
    const { specifier, attributes } = request;
    const dependency = found?.[index] ?? find(specifier, url, attributes);
    if (request.isSource) {
      engine.supply(parsed, index, engine.sourceOnly(url, sourceOf(dependency, specifier)));
      return [];
    }
    engine.supply(parsed, index, dependency.record(request));
    dependencies.set(specifier, dependency);
    return dependency instanceof SourceModule ? [dependency] : [];
  });
}

/**
 * Reads a module's whole graph. A failure marks nothing as read, so a later import fails alike.
 * @param {SourceModule} root
 */
function readGraph(root) {
  /** @type {Map<SourceModule, SourceModule[]>} */
  const found = new Map();
  const reached = new Set([root]);
  for (const module of reached) {
    if (module.imports) continue;
    const imports = readImports(module);
    found.set(module, imports);
    for (const each of imports) reached.add(each);
  }
  for (const [module, imports] of found) module.imports = imports;
}

/**
 * Returns a record that is ready to evaluate, with all of the module's exports.
 * @param {Importable} module
 * @param {() => void} [check] runs when the graph has been read, before it is linked
 * @returns {EsModule}
 */
function link(module, check) {
  if (module instanceof SourceModule) readGraph(module);
  check?.();
  const record = module.record(EVERYTHING);
  engine.link(record);
  return record;
}

module.exports = { SourceModule, define, fetch, find, link, make, registry, sourceOf };
