'use strict';
// Copies values as the structured clone algorithm does, within one realm.

const { isLoaded } = require('../kernel/builtins');
const { links } = require('../lazy/lazy');
const { BOXES, isKeyObject, kindOf, typedArrayName } = require('../reflect/kind');

const ERRORS = { EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };

/** @param {string} message */
const cloneError = (message) =>
  new (require('../web/dom-exception').DOMException)(message, 'DataCloneError');

/** @param {unknown} value */
const isPort = (value) => links.ports?.isPort(value) === true;

const marks = () => (isLoaded('messaging/clone-marks') ? require('./clone-marks') : undefined);

/** @param {unknown} value */
function refusal(value) {
  if (typeof value !== 'object') return cloneError(`${String(value)} could not be cloned.`);
  const kind = kindOf(value);
  const name = kind === 'Proxy' ? 'Object' : value?.constructor?.name || kind;
  return cloneError(`#<${name}> could not be cloned.`);
}

/** @param {object} object */
function copyNetworkObject(object) {
  if (!isLoaded('net/socket-address')) return undefined;
  const { SocketAddress } = require('../net/socket-address');
  if (object instanceof SocketAddress) return new SocketAddress(object.toJSON());
  const { BlockList, cloneBlockList } = require('../net/block-list');
  return object instanceof BlockList ? cloneBlockList(object) : undefined;
}

/**
 * Copies an instance of one of the web's classes. Returns undefined for any other object.
 * @param {object} object
 * @returns {object | undefined}
 */
function copyWebObject(object) {
  if (isPort(object)) {
    throw cloneError(
      'Object that needs transfer was found in message but not listed in transferList',
    );
  }
  const histograms = isLoaded('performance/histogram');
  const histogram = histograms && require('../performance/histogram').cloneHistogram(object);
  if (histogram) return histogram;
  const network = copyNetworkObject(object);
  if (network) return network;
  const tag = Reflect.get(object, Symbol.toStringTag);
  if (typeof tag !== 'string') return undefined;
  if (
    ['URL', 'URLSearchParams', 'ReadableStream', 'WritableStream', 'TransformStream'].includes(tag)
  ) {
    throw cloneError('Cannot clone object of unsupported type.');
  }
  if (isKeyObject(object)) return require('../crypto/public-keys').copyKey(object);
  const { Blob, File } = require('../buffer/buffer');
  if (object instanceof File) return new File([object], object.name, object);
  return object instanceof Blob ? new Blob([object], object) : undefined;
}

/** @param {Error} error */
function copyError(error) {
  const { DOMException, isDOMException } = require('../web/dom-exception');
  const { name, message, stack } = error;
  const Type = Object.hasOwn(ERRORS, name) ? Reflect.get(ERRORS, name) : Error;
  /** @type {Error} */
  const copy = isDOMException(error)
    ? new DOMException(message, name)
    : new Type(Object.hasOwn(error, 'message') ? message : undefined);
  copy.stack = typeof stack === 'string' ? stack : undefined;
  return copy;
}

/** @param {ArrayBuffer} buffer */
function copyBuffer(buffer) {
  if (buffer.detached) throw cloneError('An ArrayBuffer is detached and could not be cloned.');
  const { byteLength, maxByteLength, resizable } = buffer;
  const copy = new ArrayBuffer(byteLength, resizable ? { maxByteLength } : undefined);
  new Uint8Array(copy).set(new Uint8Array(buffer));
  return copy;
}

class Cloning {
  /**
   * By original, so that shared and cyclic references stay so.
   * @type {Map<unknown, unknown>}
   */
  copies = new Map();

  /**
   * @param {unknown} value
   * @returns {unknown}
   */
  clone(value) {
    if (typeof value === 'symbol' || typeof value === 'function') throw refusal(value);
    if (typeof value !== 'object' || value === null) return value;
    if (this.copies.has(value)) return this.copies.get(value);
    const kind = kindOf(value);
    if (kind === 'Object' && marks()?.isMarkedAsUncloneable(value))
      throw cloneError('Cannot clone object of unsupported type.');
    const isPlain = kind === 'Object' && Object.getPrototypeOf(value) === Object.prototype;
    const special = kind === 'Object' && !isPlain ? copyWebObject(value) : undefined;
    const copy = special ?? this.#shell(value, kind);
    this.copies.set(value, copy);
    if (special === undefined) this.#fill(copy, value, kind);
    return copy;
  }

  /**
   * Returns a copy that lacks whatever could refer back to the original.
   * @param {any} value of the given kind, which the type checker cannot follow
   * @param {string} kind
   * @returns {object}
   */
  #shell(value, kind) {
    switch (kind) {
      case 'Object':
        return {};
      case 'Array':
        return new Array(value.length);
      case 'Map':
        return new Map();
      case 'Set':
        return new Set();
      case 'Date':
        return new Date(value);
      case 'RegExp':
        return new RegExp(value);
      case 'Error':
        return copyError(value);
      case 'ArrayBuffer':
        return copyBuffer(value);
      case 'SharedArrayBuffer':
        return value;
      case 'TypedArray':
      case 'DataView': {
        const View = Reflect.get(globalThis, typedArrayName(value) ?? kind);
        return new View(
          this.clone(value.buffer),
          value.byteOffset,
          value.length ?? value.byteLength,
        );
      }
      default: {
        const box = BOXES.get(kind);
        if (box === undefined || kind === 'Symbol') throw refusal(value);
        return Object(box.prototype.valueOf.call(value));
      }
    }
  }

  /**
   * @param {any} copy
   * @param {any} original
   * @param {string} kind
   */
  #fill(copy, original, kind) {
    if (kind === 'Map') {
      for (const [key, value] of [...Map.prototype.entries.call(original)]) {
        copy.set(this.clone(key), this.clone(value));
      }
    } else if (kind === 'Set') {
      for (const item of [...Set.prototype.values.call(original)]) copy.add(this.clone(item));
    } else if (kind === 'Error' && Object.hasOwn(original, 'cause')) {
      const value = this.clone(original.cause);
      Object.defineProperty(copy, 'cause', { value, writable: true, configurable: true });
    } else if (kind === 'Object' || kind === 'Array') {
      for (const key of Object.keys(original)) {
        if (!Object.hasOwn(original, key)) continue;
        const value = this.clone(original[key]);
        // Assigning to an inherited name, such as __proto__, could run a setter.
        if (!(key in copy)) copy[key] = value;
        else
          Object.defineProperty(copy, key, {
            value,
            writable: true,
            enumerable: true,
            configurable: true,
          });
      }
    }
  }
}

module.exports = { Cloning, cloneError, copyBuffer, isPort, marks };
