'use strict';
// How require() finds and reads its module when there are hooks.

const { Module, compiler, formatOf } = require('./commonjs');
const { textOf } = require('./sources');
const { under } = require('./steps');

const loader = binding('loader');
const engine = binding('loader/modules');

/** @param {string} file which is a URL already if a hook made it up */
function toUrl(file) {
  if (/^[a-z][\w+.-]*:/.test(file)) return file;
  return loader.builtinId(file) ? `node:${file}` : engine.toUrl(file);
}

/** @param {string} url */
const toFile = (url) => (url.startsWith('file:') ? engine.toPath(url) : url);

/** @type {(url: string, context: LoadContext) => Loaded} */
function readPlainly(url, { format }) {
  if (loader.builtinId(url)) return { format: 'builtin', source: null };
  const file = toFile(url);
  return { format: format ?? formatOf(file), source: compiler.read(file) };
}

/** @param {HookState} state */
function hookedRequire(state) {
  /** What the hooks have said of each file that is about to load. @type {Map<string, Resolved & Loaded>} */
  const known = new Map();
  /** The files whose text an asynchronous hook gave. Only these require through such hooks. */
  const fromThread = new Set();
  /** The file that an import has resolved, which is not resolved again. @type {string | undefined} */
  let imported;

  /** @type {(url: string, format?: string | null, last?: AnyFunction) => Loaded} */
  function load(url, format, last = readPlainly) {
    const conditions = loader.conditions('require');
    return state.run('load', url, { conditions, format, importAttributes: undefined }, last);
  }

  /** @type {LoaderHooks['resolveRequest']} */
  function resolveRequest(request, parent, isMain, options) {
    const parentURL = parent?.filename ? toUrl(parent.filename) : undefined;
    const thread = fromThread.has(parent?.filename) ? state.now : undefined;
    let plain = '';
    /** @type {(specifier: string, context: ResolveContext) => Resolved} */
    const last = (specifier, context) => {
      const other = context.parentURL !== parentURL && toFile(`${context.parentURL}`);
      const from = other ? require('./commonjs').standIn(other, other) : parent;
      const find = () => Module._resolveFilename(specifier, from, isMain, options);
      plain = under(context.conditions, find);
      const url = toUrl(plain);
      return thread?.resolve(url, { ...context, importAttributes: {} }) ?? { url };
    };
    const context = { conditions: loader.conditions('require'), importAttributes: undefined };
    const { url, format } = state.run('resolve', request, { ...context, parentURL }, last);
    const file = plain && toUrl(plain) === url ? plain : toFile(url);
    return { url, format, file, thread };
  }

  /** @type {LoaderHooks['locate']} */
  function locate(request, parent, isMain) {
    if (request === imported) {
      imported = undefined;
      return request;
    }
    const { url, format, file, thread } = resolveRequest(request, parent, isMain);
    if (Module._cache[file]) return file;
    if (loader.builtinId(file)) {
      const loaded = load(url, 'builtin');
      if (loaded.format === 'builtin' || !loaded.source) return file;
      known.set(`${url}#hooked`, { ...loaded, url });
      return `${url}#hooked`;
    }
    /** @type {Record<string, string>} */
    const importAttributes = file.endsWith('.json') ? { type: 'json' } : {};
    const loaded = thread?.load(url, { format, importAttributes });
    if (loaded?.source) fromThread.add(file);
    known.set(file, { format, ...loaded, url });
    return file;
  }

  /** @type {LoaderHooks['read']} */
  function read(file) {
    const { url = toUrl(file), format, source } = known.get(file) ?? {};
    known.delete(file);
    const hint = format ?? (file.endsWith('.json') ? 'json' : formatOf(file));
    const loaded = source === undefined || source === null ? load(url, hint) : { format, source };
    return { format: loaded.format ?? undefined, source: textOf(loaded.source ?? '') };
  }

  /** @type {LoaderHooks['expect']} */
  function expect(file, loaded, isLater) {
    imported = file;
    known.set(file, loaded);
    if (isLater && loaded.source !== undefined) fromThread.add(file);
  }

  return { expect, locate, read, resolveRequest };
}

module.exports = { hookedRequire };
