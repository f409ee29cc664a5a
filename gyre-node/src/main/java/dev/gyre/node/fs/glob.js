'use strict';
// Walks only the directories that a pattern can match in. Each is visited with the tails of the
// patterns that led to it.

const { GLOBSTAR } = require('minimatch');
const { basename, dirname, join, resolve } = require('../path/path');
const { invalidArgType } = require('../errors/errors');
const {
  validateArray,
  validateBoolean,
  validateObject,
  validateString,
} = require('../errors/validate');
const { toPath } = require('./arguments');
const { S_IFDIR, S_IFLNK, S_IFMT } = require('./constants');
const { toDirent } = require('./dirent');
const { promised, withCallback } = require('./forms');
const { compile } = require('./glob-pattern');
const { run, step } = require('./plans');

const system = binding('fs/paths');

/**
 * @typedef {string | import('./dirent').Dirent} Match
 * @typedef {{ cwd?: string | URL, exclude?: string[] | ((entry: Match) => boolean), followSymlinks?: boolean, withFileTypes?: boolean }} Options
 * @typedef {object} Tail What is left of a pattern.
 * @property {import('minimatch').ParseReturnFiltered} part
 * @property {Tail | undefined} rest
 */

/**
 * What cannot be read does not match.
 * @template T
 * @param {import('./plans').Plan<T>} plan
 */
function* attempt(plan) {
  try {
    return yield* plan;
  } catch {
    return undefined;
  }
}

/**
 * @param {string[]} list
 * @param {string} name
 */
function validateStrings(list, name) {
  validateArray(list, name);
  list.forEach((each, i) => validateString(each, `${name}[${i}]`));
}

/** @param {string | string[]} given */
function parse(given) {
  if (typeof given === 'object') validateStrings(given, 'patterns');
  else validateString(given, 'patterns');
  const rows = [given].flat().flatMap((pattern) => compile(pattern).set);
  /** @type {(rest: Tail | undefined, part: Tail['part']) => Tail} */
  const link = (rest, part) => ({ part, rest });
  return rows.map((row) => /** @type {Tail} */ (row.reduceRight(link, undefined)));
}

class Search {
  /** @type {[path: string, tails: Tail[]][]} */
  #waiting = [];
  /** @type {Map<string, Set<Tail>>} */
  #visited = new Map();
  /** @type {Set<string>} */
  #matched = new Set();
  /** @type {Match[]} */
  #fresh = [];
  /** @type {(path: string, type: number) => boolean} */
  #excludes = () => false;
  #root;
  #options;

  /**
   * @param {string | string[]} patterns
   * @param {Options} [options]
   */
  constructor(patterns, options = {}) {
    validateObject(options, 'options');
    const { cwd, exclude, followSymlinks } = (this.#options = options);
    validateBoolean(followSymlinks ?? false, 'options.followSymlinks');
    this.#root = toPath(cwd ?? '.', 'options.cwd');
    if (exclude !== undefined && exclude !== null) this.#excludes = this.#toTest(exclude);
    for (const tail of parse(patterns)) {
      if (tail.part === '' && tail.rest) this.#enqueue('/', tail.rest);
      else this.#enqueue('.', tail);
    }
  }

  /** @param {NonNullable<Options['exclude']>} exclude */
  #toTest(exclude) {
    if (typeof exclude === 'function') {
      return (/** @type {string} */ path, /** @type {number} */ type) => {
        if (this.#options.withFileTypes) return exclude(this.#present(path, type));
        return exclude(basename(path)) || (path.includes('/') && exclude(path));
      };
    }
    if (!Array.isArray(exclude))
      throw invalidArgType('options.exclude', ['string[]', 'function'], exclude);
    validateStrings(exclude, 'options.exclude');
    const patterns = exclude.map((pattern) => compile(resolve(this.#root, pattern)));
    return (/** @type {string} */ path, /** @type {number} */ type) => {
      const full = resolve(this.#root, path) + (type === S_IFDIR ? '/' : '');
      return patterns.some((pattern) => pattern.match(full));
    };
  }

  /** @param {string} path */
  #locate(path) {
    return path[0] === '/' ? path : join(this.#root, path);
  }

  /**
   * @param {string} path
   * @param {number} type
   * @returns {Match}
   */
  #present(path, type) {
    if (!this.#options.withFileTypes) return path;
    const full = this.#locate(path);
    return toDirent([basename(full), type], dirname(full));
  }

  /**
   * @param {string} path
   * @param {Tail} tail
   */
  #enqueue(path, tail) {
    const seen = this.#visited.get(path) ?? new Set();
    if (seen.has(tail)) return;
    this.#visited.set(path, seen.add(tail));
    const last = this.#waiting.at(-1);
    if (last?.[0] === path) last[1].push(tail);
    else this.#waiting.push([path, [tail]]);
  }

  /**
   * Goes on from a path that has matched a pattern up to {@link rest}.
   * @param {string} path
   * @param {number} type
   * @param {Tail | undefined} rest
   */
  #advance(path, type, rest) {
    if (rest === undefined || (rest.part === GLOBSTAR && !rest.rest)) {
      if (!this.#matched.has(path)) this.#fresh.push(this.#present(path, type));
      this.#matched.add(path);
    }
    if (rest && (type === S_IFDIR || type === S_IFLNK)) this.#enqueue(path, rest);
  }

  /**
   * @param {string} path
   * @param {typeof system.stat} call
   */
  *#typeOf(path, call) {
    const fields = yield* attempt(step(call, this.#locate(path), false, true));
    return fields && Number(fields[1]) & S_IFMT;
  }

  /**
   * A link that leads back to a directory on the way to it is never followed.
   * @param {string} link
   */
  *#mayFollow(link) {
    if (!this.#options.followSymlinks) return false;
    /** @param {string} path */
    const real = (path) => attempt(step(system.realpath, this.#locate(path)));
    const target = yield* real(link);
    for (let above = link; above !== dirname(above);) {
      if ((yield* real((above = dirname(above)))) === target) return false;
    }
    return true;
  }

  /**
   * @param {string} directory
   * @param {Tail[]} tails none of which starts with a plain name
   * @returns {import('./plans').Plan<void>}
   */
  *#matchEntries(directory, tails) {
    const entries = yield* attempt(step(system.scandir, this.#locate(directory), true));
    for (const [name, type] of /** @type {FsEntry[]} */ (entries ?? [])) {
      const path = join(directory, name);
      const fitting = tails.filter(({ part }) =>
        part === GLOBSTAR ? name[0] !== '.' : typeof part === 'object' && part.test(name),
      );
      if (fitting.length === 0 || this.#excludes(path, type)) continue;
      for (const tail of fitting) {
        const descends =
          tail.part === GLOBSTAR && (type !== S_IFLNK || (yield* this.#mayFollow(path)));
        if (descends) this.#advance(path, type, tail);
        else if (tail.part !== GLOBSTAR || !tail.rest) this.#advance(path, type, tail.rest);
      }
    }
  }

  get isDone() {
    return this.#waiting.length === 0;
  }

  /**
   * Visits one directory, and gives the new matches.
   * @returns {import('./plans').Plan<Match[]>}
   */
  *next() {
    const [directory, given] = /** @type {[string, Tail[]]} */ (this.#waiting.pop());
    const tails = given.flatMap((tail) =>
      tail.part === GLOBSTAR && tail.rest ? [tail, tail.rest] : tail,
    );
    for (const { part, rest } of tails) {
      // A final "**" or "/" matches the directory itself.
      const isSelf = part === '' || (part === GLOBSTAR && !rest);
      if (!isSelf && typeof part !== 'string') continue;
      const path = isSelf ? directory : join(directory, String(part));
      const type = yield* this.#typeOf(path, isSelf ? system.stat : system.lstat);
      const fits = isSelf ? type === S_IFDIR : type !== undefined && !this.#excludes(path, type);
      if (fits) this.#advance(path, Number(type), rest);
    }
    const wild = tails.filter(({ part }) => typeof part !== 'string');
    if (wild.length > 0) yield* this.#matchEntries(directory, wild);
    return this.#fresh.splice(0);
  }
}

/** @type {FsCall<[patterns: string | string[], options?: Options], Match[]>} */
function find(done, patterns, options) {
  const search = new Search(patterns, options);
  function* findAll() {
    const found = [];
    while (!search.isDone) found.push(yield* search.next());
    return found.flat();
  }
  return run(done, findAll());
}

/**
 * @param {string | string[]} patterns
 * @param {Options} [options]
 */
async function* globIterator(patterns, options) {
  const search = new Search(patterns, options);
  /** @type {FsCall<[], Match[]>} */
  const visit = (done) => run(done, search.next());
  while (!search.isDone) yield* await promised(visit);
}

const glob = withCallback((done, patterns, options) => {
  const callback = /** @type {FsCallback<Match[]>} */ (done);
  // Through a promise, so that a search with nothing to read still answers later.
  promised(find, patterns, options).then(
    (found) => callback(null, found),
    /** @type {AnyFunction} */ (callback),
  );
}, 1);

/** @type {(patterns: string | string[], options?: Options) => Match[]} */
const globSync = (patterns, options) => find(undefined, patterns, options);

module.exports = { glob, globIterator, globSync };
