'use strict';

const { kindOf } = require('../reflect/kind');
const { dirname, isAbsolute, join, resolve } = require('../path/path');
const { coded, describeType } = require('../errors/errors');
const {
  validateBoolean,
  validateFunction,
  validateInteger,
  validateObject,
} = require('../errors/validate');
const { toPath } = require('./arguments');
const { refusal } = require('./failures');
const { promised, withCallback } = require('./forms');
const { run, step } = require('./plans');
const { calls } = require('./status');

const system = binding('fs/paths');

/**
 * @typedef {Required<Omit<import('node:fs').CopyOptions, 'filter'>> & Pick<import('node:fs').CopyOptions, 'filter'>} Options
 * @typedef {import('node:fs').Stats} Stats
 * @typedef {import('./plans').Plan<void>} Plan
 */

const SWITCHES = {
  dereference: false,
  errorOnExist: false,
  force: true,
  preserveTimestamps: false,
  recursive: false,
  verbatimSymlinks: false,
};

/** The summary and the system's code of each refusal. */
const REFUSALS = {
  CP_DIR_TO_NON_DIR: ['Cannot overwrite non-directory with directory', 'EISDIR'],
  CP_EEXIST: ['Target already exists', 'EEXIST'],
  CP_EINVAL: ['Invalid src or dest', 'EINVAL'],
  CP_FIFO_PIPE: ['Cannot copy a FIFO pipe', 'EINVAL'],
  CP_NON_DIR_TO_DIR: ['Cannot overwrite directory with non-directory', 'ENOTDIR'],
  CP_SOCKET: ['Cannot copy a socket file', 'EINVAL'],
  CP_SYMLINK_TO_SUBDIRECTORY: ['Cannot overwrite symlink in subdirectory of self', 'EINVAL'],
  EISDIR: ['Path is a directory', 'EISDIR'],
};

/**
 * @param {keyof typeof REFUSALS} kind
 * @param {string} path
 * @param {string} message
 */
function refuse(kind, path, message) {
  const [summary, code] = REFUSALS[kind];
  return refusal(`ERR_FS_${kind}`, summary, { message, path, syscall: 'cp', code });
}

/** @type {(from: string, to: string, path?: string) => Error} */
const intoItself = (from, to, path = to) =>
  refuse('CP_EINVAL', path, `cannot copy ${from} to a subdirectory of self ${to}`);

/**
 * @param {Partial<Options>} [given]
 * @returns {Options}
 */
function toCopyOptions(given = {}) {
  validateObject(given, 'options');
  const options = { ...SWITCHES, ...given, mode: given.mode ?? 0 };
  for (const name in SWITCHES) validateBoolean(Reflect.get(options, name), `options.${name}`);
  validateInteger(options.mode, 'mode', 0, 7);
  if (options.dereference && options.verbatimSymlinks) {
    const message =
      'Option "dereference" cannot be used in combination with option "verbatimSymlinks"';
    throw coded(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
  }
  if (options.filter !== undefined) validateFunction(options.filter, 'options.filter');
  return options;
}

/** @type {FsCall<[answer: boolean | Promise<boolean>], boolean>} */
function awaitAnswer(done, answer) {
  if (done) {
    Promise.resolve(answer).then((wanted) => done(null, wanted), /** @type {AnyFunction} */ (done));
  } else if (kindOf(answer) === 'Promise') {
    const message = `Expected boolean to be returned from the "filter" function but got ${describeType(answer)}.`;
    throw coded(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
  }
  return Boolean(answer);
}

/** @type {(outer: string, inner: string) => boolean} */
const contains = (outer, inner) => join(resolve(inner), '/').startsWith(join(resolve(outer), '/'));

/** @type {(a: Stats, b: Stats | undefined) => boolean} */
const isSame = (a, b) => a.ino === b?.ino && a.dev === b.dev;

/**
 * @param {string} path
 * @param {boolean} follow
 * @returns {import('./plans').Plan<Stats | undefined>}
 */
function* statIfAny(path, follow) {
  try {
    return yield* step(follow ? calls.stat : calls.lstat, path);
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code === 'ENOENT') return undefined;
    throw error;
  }
}

/** One file, link or directory to copy. */
class Copy {
  /**
   * @param {string} from
   * @param {string} to
   * @param {Options & { isSync: boolean }} options
   */
  constructor(from, to, options) {
    this.from = from;
    this.to = to;
    this.options = options;
  }

  /**
   * @param {boolean} isRoot
   * @returns {Plan}
   */
  *perform(isRoot) {
    const { from, to, options } = this;
    if (options.filter && !(yield* step(awaitAnswer, options.filter(from, to)))) return;
    const source = /** @type {Stats} */ (
      yield* step(options.dereference ? calls.stat : calls.lstat, from)
    );
    const target = yield* statIfAny(to, options.dereference);
    this.#check(source, target);
    if (isRoot) yield* this.#prepareParent(source);
    if (source.isDirectory()) yield* this.#copyDirectory(source, target);
    else if (source.isSymbolicLink()) yield* this.#copyLink(target);
    else yield* this.#copyFile(source, target);
  }

  /**
   * @param {Stats} source
   * @param {Stats | undefined} target
   */
  #check(source, target) {
    const { from, to } = this;
    if (isSame(source, target)) throw refuse('CP_EINVAL', to, 'src and dest cannot be the same');
    if (source.isSocket()) throw refuse('CP_SOCKET', to, `cannot copy a socket file: ${to}`);
    if (source.isFIFO()) throw refuse('CP_FIFO_PIPE', to, `cannot copy a FIFO pipe: ${to}`);
    if (!source.isDirectory()) {
      if (!target?.isDirectory()) return;
      throw refuse(
        'CP_NON_DIR_TO_DIR',
        to,
        `cannot overwrite directory ${to} with non-directory ${from}`,
      );
    }
    if (target && !target.isDirectory()) {
      throw refuse(
        'CP_DIR_TO_NON_DIR',
        to,
        `cannot overwrite non-directory ${to} with directory ${from}`,
      );
    }
    if (contains(from, to)) throw intoItself(from, to);
  }

  /**
   * The target may be inside the source by way of a link, and the copy would then never end.
   * @param {Stats} source
   * @returns {Plan}
   */
  *#prepareParent(source) {
    const parent = dirname(resolve(this.to));
    for (let above = parent; source.isDirectory() && above !== '/'; above = dirname(above)) {
      if (isSame(source, yield* statIfAny(above, true))) throw intoItself(this.from, this.to);
    }
    if (source.isDirectory() && !this.options.recursive) {
      throw refuse('EISDIR', this.from, `${this.from} is a directory (not copied)`);
    }
    yield* step(system.mkdirs, parent, 0o777);
  }

  /** Returns whether what is at the target may be replaced. */
  #mayReplace() {
    const { force, errorOnExist } = this.options;
    if (!force && errorOnExist) throw refuse('CP_EEXIST', this.to, `${this.to} already exists`);
    return force;
  }

  /**
   * @param {Stats} source
   * @param {Stats | undefined} target
   * @returns {Plan}
   */
  *#copyDirectory(source, target) {
    const { from, to, options } = this;
    // In Node's synchronous form, errorOnExist concerns files alone.
    if (!target) yield* step(system.mkdir, to, 0o777);
    else if (!options.isSync) this.#mayReplace();
    for (const name of /** @type {string[]} */ (yield* step(system.scandir, from, false))) {
      yield* new Copy(join(from, name), join(to, name), options).perform(false);
    }
    // Last, since the mode may forbid writing.
    if (!target) yield* step(system.chmod, to, source.mode);
  }

  /**
   * @param {Stats} source
   * @param {Stats | undefined} target
   * @returns {Plan}
   */
  *#copyFile(source, target) {
    const { from, to, options } = this;
    if (target && !this.#mayReplace()) return;
    if (target) yield* step(system.unlink, to);
    yield* step(system.copyfile, from, to, options.mode);
    if (!options.preserveTimestamps) return;
    // Copying has just read the source, which may have changed its time of access.
    const { atime, mtime } = (yield* statIfAny(from, true)) ?? source;
    yield* step(system.utime, to, atime.getTime() / 1000, mtime.getTime() / 1000);
  }

  /**
   * @param {Stats | undefined} target
   * @returns {Plan}
   */
  *#copyLink(target) {
    const { from, to, options } = this;
    const text = yield* step(system.readlink, from);
    const aim = options.verbatimSymlinks || isAbsolute(text) ? text : resolve(dirname(from), text);
    if (target?.isSymbolicLink()) {
      const oldAim = resolve(dirname(to), yield* step(system.readlink, to));
      if ((yield* statIfAny(from, true))?.isDirectory()) {
        if (contains(aim, oldAim)) throw intoItself(aim, oldAim, to);
        if (contains(oldAim, aim))
          throw refuse('CP_SYMLINK_TO_SUBDIRECTORY', to, `cannot overwrite ${oldAim} with ${aim}`);
      }
      yield* step(system.unlink, to);
    }
    yield* step(system.symlink, aim, to);
  }
}

/** @type {FsCall<[from: FsPath, to: FsPath, options?: Partial<Options>]>} */
function copy(done, from, to, given) {
  const options = { ...toCopyOptions(given), isSync: done === undefined };
  run(done, new Copy(toPath(from, 'src'), toPath(to, 'dest'), options).perform(true));
}

module.exports = {
  cp: withCallback(copy, 2),
  /** @type {(from: FsPath, to: FsPath, options?: Partial<Options>) => void} */
  cpSync: (from, to, options) => copy(undefined, from, to, options),
  /** @type {(from: FsPath, to: FsPath, options?: Partial<Options>) => Promise<void>} */
  cpPromise: async (from, to, options) => promised(copy, from, to, options),
};
