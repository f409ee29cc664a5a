'use strict';
// What cannot be cloned, and the words for it.

const { kindOf } = require('../reflect/kind');
const { packers } = require('./cloneable');

const STREAMS = ['ReadableStream', 'WritableStream', 'TransformStream'];
const WITH_HIDDEN_STATE = ['URL', 'URLSearchParams', 'MessagePort', ...STREAMS];

/** @param {string} message */
const cloneError = (message) =>
  new (require('../web/dom-exception').DOMException)(message, 'DataCloneError');

/**
 * Returns whether a copy of its properties would lose what matters.
 * @param {object} object
 */
const hasHiddenState = (object) =>
  WITH_HIDDEN_STATE.includes(Reflect.get(object, Symbol.toStringTag));

/** @param {object} object */
const isPlatformObject = (object) =>
  kindOf(object) === 'Object' &&
  (hasHiddenState(object) ||
    [...packers.values()].some((packer) => packer.pack?.(object) !== undefined));

/**
 * Returns undefined for process.env, which only Gyre knows to be a proxy.
 * @param {unknown} value one that has no form in bytes
 */
function whyNotCloneable(value) {
  if (typeof value === 'function') {
    return `${Function.prototype.toString.call(value)} could not be cloned.`;
  }
  if (typeof value !== 'object') return `${String(value)} could not be cloned.`;
  const kind = kindOf(value);
  if (kind === 'ArrayBuffer') return 'An ArrayBuffer is detached and could not be cloned.';
  if (value === require('../lazy/lazy').links.env) return undefined;
  return `#<${kind === 'Proxy' ? 'Object' : value?.constructor?.name || kind}> could not be cloned.`;
}

module.exports = { cloneError, hasHiddenState, isPlatformObject, whyNotCloneable };
