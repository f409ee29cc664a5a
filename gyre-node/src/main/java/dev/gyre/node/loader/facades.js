'use strict';
// How built-ins, CommonJS and JSON look to an importer.

const loader = binding('loader');
const engine = binding('loader/modules');

/** @typedef {import('./graph').Importable} Importable */

/** For each imported built-in, a function that copies its exports afresh. @type {(() => void)[]} */
const refreshers = [];

/**
 * An import gets the exports as they were when the file had loaded, whoever loaded it.
 * @type {Map<string | null, [unknown] | undefined>}
 */
const asLoaded = new Map();

require('./commonjs').plugins.onLoad = ({ filename, exports }) => {
  if (asLoaded.has(filename)) asLoaded.set(filename, asLoaded.get(filename) ?? [exports]);
};

/** @type {(file: string, isMain?: boolean) => unknown} */
const requireFile = (file, isMain) => require('./commonjs').Module._load(file, undefined, isMain);

/**
 * Returns undefined for an inherited property, and for a getter that throws.
 * @param {unknown} exports
 * @param {string} name
 */
function member(exports, name) {
  try {
    const object = Object(exports);
    return Object.hasOwn(object, name) ? object[name] : undefined;
  } catch {
    return undefined;
  }
}

/**
 * A built-in loads many of its members on first use, so only those that are imported are read.
 * @param {string} url
 * @param {object} exports
 * @param {string[]} absent names that it lacks, and that may be imported all the same
 * @returns {Importable['record']}
 */
function viewOf(url, exports, absent) {
  const unread = new Set([...Object.keys(exports), ...absent]);
  unread.delete('default');
  const record = engine.facade(url, ['default', ...unread], () => {});
  engine.set(record, 'default', exports);
  /** @type {string[]} */
  const read = [];
  /** @param {string} name */
  const copy = (name) => engine.set(record, name, member(exports, name));
  refreshers.push(() => read.forEach(copy));
  return ({ names, all }) => {
    const fresh = (all ? [...unread] : names).filter((name) => unread.delete(name));
    read.push(...fresh);
    fresh.forEach(copy);
    return record;
  };
}

/**
 * @param {string} url
 * @returns {Importable}
 */
function builtin(url) {
  const id = loader.builtinId(url);
  if (id === undefined) throw require('./failures').unknownBuiltin(url);
  const exports = require('./commonjs').loadBuiltin(url);
  const absent = require('./absent').absentFrom(id);
  const whole = viewOf(url, exports, []);
  return {
    value: () => exports,
    record: (wanted) =>
      (wanted.names.some((name) => absent.includes(name)) ? viewOf(url, exports, absent) : whole)(
        wanted,
      ),
  };
}

function refreshBuiltins() {
  for (const refresh of refreshers) refresh();
}

/**
 * Returns a function that does its work once, and then repeats the result or the throw.
 * @param {() => unknown} work
 */
function once(work) {
  /** @type {() => unknown} */
  let outcome = () => {
    try {
      const value = work();
      outcome = () => value;
    } catch (error) {
      outcome = () => {
        throw error;
      };
    }
    return outcome();
  };
  return () => outcome();
}

/**
 * Finding the names means scanning the whole source, which a default import is spared.
 * @param {string} url
 * @param {{ format: string, source?: string }} loaded
 * @param {{ isLater: boolean }} [hooked] given if hooks have been asked
 * @returns {Importable}
 */
function commonJs(url, loaded, hooked) {
  const file = url.startsWith('file:') ? engine.toPath(url) : url;
  let isDone = false;
  asLoaded.set(file, undefined);
  const value = once(() => {
    try {
      require('./commonjs').plugins.hooks?.expect(
        file,
        { ...loaded, url },
        hooked?.isLater === true,
      );
      return requireFile(file, module.isMain);
    } finally {
      isDone = true;
    }
  });
  /** @param {string[]} names */
  const make = (names) => {
    const whole = ['default', 'module.exports'];
    const record = engine.facade(url, [...new Set([...whole, ...names])], () => {
      const [exports] = asLoaded.get(file) ?? [value()];
      for (const name of names) engine.set(record, name, member(exports, name));
      for (const name of whole) engine.set(record, name, exports);
    });
    return record;
  };
  const bare = make([]);
  /** @type {EsModule | undefined} */
  let full;
  /** @type {Importable} */
  const module = {
    value,
    isLoading: () => !isDone && require('./commonjs').Module._cache[file]?.loaded === false,
    record: ({ names, all }) =>
      all || names.some((name) => name !== 'default')
        ? (full ??= make(require('./names').exportNames(file, loaded.source)))
        : bare,
  };
  return module;
}

/**
 * require() and import share the value, unless a query or a hook asks for a fresh one.
 * @param {string} url
 * @param {() => string} text
 * @param {boolean} isHooked
 * @returns {Importable}
 */
function json(url, text, isHooked) {
  const name = url.startsWith('file:') ? engine.toPath(url) : url;
  const isShared = !isHooked && name !== url && url === engine.toUrl(name);
  const value = isShared ? requireFile(name) : require('./json').parseJson(text(), name);
  const record = engine.facade(url, ['default'], () => {});
  engine.set(record, 'default', value);
  return { isJson: true, value: () => value, record: () => record };
}

module.exports = { builtin, commonJs, json, refreshBuiltins };
