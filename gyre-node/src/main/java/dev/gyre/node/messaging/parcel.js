'use strict';
// Turns a value into a parcel that any thread can open. Java does the language's own types, and asks
// here about Node's, which `cloneable` has registered.

// eslint-disable-next-line no-restricted-syntax -- A parcel names the file that can open it.
const { load } = require('../kernel/builtins');
const { kindOf } = require('../reflect/kind');
const { isMarkedAsUncloneable, isMarkedAsUntransferable, marks } = require('./clone-marks');
const { packers } = require('./cloneable');
const { cloneError, hasHiddenState, whyNotCloneable } = require('./refusals');

require('./platform');

const native = binding('messaging/clone');

const UNLISTED = 'Object that needs transfer was found in message but not listed in transferList';

/** @typedef {[file: string, data: unknown]} Form */
/** @typedef {{ form: Form, commit(): void }} Move */

/**
 * @param {object} object
 * @returns {Move | undefined}
 */
function findMove(object) {
  for (const [file, packer] of packers) {
    const move = packer.move?.(object);
    if (move !== undefined) return { form: [file, move.data], commit: move.commit };
  }
  return undefined;
}

/**
 * Returns undefined for an ArrayBuffer, which Java moves.
 * @param {any} item
 */
function moveOf(item) {
  const isBuffer = kindOf(item) === 'ArrayBuffer';
  if (isMarkedAsUntransferable(item) || (isBuffer && !native.canMove(item))) {
    throw cloneError('Cannot transfer object of unsupported type.');
  }
  if (isBuffer) return undefined;
  if (Object(item) !== item) {
    const { coded } = require('../errors/errors');
    throw coded(TypeError, 'ERR_INVALID_TRANSFER_OBJECT', 'Found invalid object in transferList');
  }
  // The packer of streams and signals needs ports, which need this file.
  const move = findMove(item) ?? (load('messaging/relays') && findMove(item));
  if (!move) throw cloneError('Found invalid object in transferList.');
  return /** @type {Move} */ (move);
}

/**
 * Returns undefined for an object whose properties say it all.
 * @param {any} object or a token of Java's, which is its own form
 */
function formOf(object) {
  const kind = kindOf(object);
  if (kind === 'primitive') return typeof object === 'symbol' ? undefined : object;
  if (isMarkedAsUncloneable(object)) throw cloneError('Cannot clone object of unsupported type.');

  for (const [file, packer] of packers) {
    const data = packer.pack?.(object);
    if (data !== undefined) return [file, data];
    if (packer.isMovable?.(object)) throw cloneError(UNLISTED);
  }
  if (!hasHiddenState(object)) return undefined;
  const isStream = object[Symbol.toStringTag].endsWith('Stream');
  throw cloneError(isStream ? UNLISTED : 'Cannot clone object of unsupported type.');
}

/** @param {unknown} value */
function refuse(value) {
  const why = whyNotCloneable(value);
  if (why !== undefined) throw cloneError(why);
}

/**
 * Nothing is transferred if this throws.
 * @param {unknown} value
 * @param {unknown[]} items the buffers, ports and streams to move rather than copy
 */
function pack(value, items, label = 'message') {
  if (items.length === 0) return native.pack(label, value, items, formOf, refuse, marks.onPlain);
  /** @type {Map<unknown, Move | undefined>} */
  const moves = new Map();
  for (const item of items) {
    if (moves.has(item)) {
      throw cloneError(`Transfer list contains duplicate ${Object(item)[Symbol.toStringTag]}`);
    }
    moves.set(item, moveOf(item));
  }
  const formOrMove = (/** @type {object} */ object) => moves.get(object)?.form ?? formOf(object);
  const parcel = native.pack(label, value, items, formOrMove, refuse, marks.onPlain);
  for (const move of moves.values()) move?.commit();
  return parcel;
}

/** @param {Form} form */
function revive([file, data]) {
  load(file);
  return /** @type {import('./cloneable').Packer} */ (packers.get(file)).unpack(data);
}

/**
 * Returns what was transferred, and last the value.
 * @param {Token<'Parcel'>} parcel
 */
const unpack = (parcel) => native.unpack(parcel, revive, revive);

/**
 * @param {unknown} value
 * @returns {value is Iterable<unknown>}
 */
const isSequence = (value) =>
  Object(value) === value && typeof Object(value)[Symbol.iterator] === 'function';

module.exports = { isSequence, labelOf: native.labelOf, pack, unpack };
