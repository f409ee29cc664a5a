'use strict';
// The modules that have been imported, by URL, and how a graph of them is read and linked.

const { warmUp } = require('../kernel/builtins');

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
 */

/** @type {Wanted} */
const EVERYTHING = { names: [], all: true };

/** @type {Map<string, Importable>} */
const registry = new Map();

const facades = () => require('./facades');
const refusals = () => require('./refusals');

/** A module in ES syntax. */
class SourceModule {
  isMain = false;
  /** Unset until its whole graph has been read. @type {SourceModule[] | undefined} */
  imports;
  /** The CommonJS among its imports, by specifier. @type {Map<string, Importable>} */
  commonJs = new Map();

  /**
   * @param {string} url
   * @param {string} code
   */
  constructor(url, code) {
    this.url = url;
    this.parsed = engine.parse(code, url, (meta) => require('./meta').fillMeta(meta, this));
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
    if (refusals().isTypeScript(url)) throw refusals().typeScript(engine.toPath(url));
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
  const module = warmUp(() =>
    commonJsError ? parseInstead(url, code, commonJsError) : new SourceModule(url, code),
  );
  registry.set(url, module);
  return module;
}

/**
 * @param {string} url
 * @returns {Importable}
 */
function readFile(url) {
  const file = engine.toPath(url);
  const dot = file.lastIndexOf('.');
  const extension = dot > file.lastIndexOf('/') + 1 ? file.slice(dot) : '';
  if (extension === '.json') return facades().jsonFile(url, file);
  if (!['', '.js', '.mjs', '.cjs'].includes(extension)) throw refusals().extension(extension, file);
  const format = loader.formatOf(file);
  if (format === 'commonjs') return facades().commonJs(url, file);
  const code = loader.read(file);
  if (format === 'module') return new SourceModule(url, code);
  try {
    loader.compile(code, file);
  } catch (error) {
    return parseInstead(url, code, error);
  }
  return facades().commonJs(url, file);
}

/**
 * @param {string} url
 * @returns {Importable}
 */
function readData(url) {
  const [header, ...rest] = url.slice('data:'.length).split(',');
  const type = header.split(';')[0].trim().toLowerCase();
  const body = engine.decode(rest.join(','));
  const text = header.endsWith(';base64')
    ? require('../buffer/buffer').Buffer.from(body, 'base64').toString()
    : body;
  if (type === 'application/json') return facades().jsonText(url, text);
  if (type === 'text/javascript' || type === 'application/javascript') {
    return new SourceModule(url, text);
  }
  throw refusals().mediaType(type, url);
}

/** @param {string} url */
function read(url) {
  if (url.startsWith('file:')) return readFile(url);
  if (url.startsWith('node:') || url.startsWith('java:')) return facades().builtin(url);
  if (url.startsWith('data:')) return readData(url);
  throw refusals().scheme(url);
}

/**
 * @param {string} url
 * @param {Record<string, string>} [attributes] checked against the module, if given
 * @returns {Importable}
 */
function fetch(url, attributes) {
  const module = registry.get(url) ?? warmUp(() => read(url));
  registry.set(url, module);
  if (attributes && (module.isJson || Object.keys(attributes).length > 0)) {
    refusals().checkAttributes(attributes, module.isJson === true, url);
  }
  return module;
}

/**
 * Reads what one module imports, and returns the ES modules among that.
 * @param {SourceModule} module
 */
function readImports({ url, parsed, commonJs }) {
  return engine.requests(parsed).flatMap((request, index) => {
    const dependency = fetch(engine.resolve(request.specifier, url), request.attributes);
    engine.supply(parsed, index, dependency.record(request));
    if (dependency.isLoading) commonJs.set(request.specifier, dependency);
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
  return warmUp(() => {
    if (module instanceof SourceModule) readGraph(module);
    check?.();
    const record = module.record(EVERYTHING);
    engine.link(record);
    return record;
  });
}

module.exports = { SourceModule, define, fetch, link, registry };
