'use strict';
// The sockets, servers, children and watchers that are open, for `process` and for async hooks.

const { links } = require('../lazy/lazy');

/** @typedef {{ owner?: object, hasRef(): boolean | undefined }} Handle */

/** @type {Set<Handle>} */
const handles = new Set();

/**
 * Returns what the loop is to call with the handle's events.
 * @type {<T extends AnyFunction>(type: string, handle: Handle, listener: T) => T}
 */
function opened(type, handle, listener) {
  handles.add(handle);
  return links.hooks?.wrap(type, handle, listener) ?? listener;
}

/** @param {Handle} handle */
function closed(handle) {
  handles.delete(handle);
  links.hooks?.end(handle);
}

/** The handle of an object that cannot be asked whether it keeps the loop alive. */
class OwnedHandle {
  /** @type {boolean | undefined} Undefined once it has gone. */
  isRefed = true;

  /** @param {object} [owner] */
  constructor(owner) {
    this.owner = owner;
  }

  hasRef() {
    return this.isRefed;
  }
}

module.exports = { OwnedHandle, closed, handles, opened };
