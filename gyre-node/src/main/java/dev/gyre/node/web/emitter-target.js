'use strict';

const { validateFunction, validateString } = require('../errors/validate');
const { CustomEvent } = require('./event');
const {
  EventTarget,
  getMaxListeners,
  listenersOf,
  setMaxListeners,
  targets,
} = require('./event-target');

/** @param {object} event */
const payloadOf = (event) => Reflect.get(event, 'data' in event ? 'data' : 'detail');

/**
 * @template {object} T
 * @param {T} target
 * @param {string} type
 * @param {AnyFunction} callback
 * @param {boolean} once
 */
function listen(target, type, callback, once) {
  validateFunction(callback, 'listener');
  targets.of(target).add(type, { callback, capture: false, once, unwrap: payloadOf });
  return target;
}

/** An EventTarget that has EventEmitter's methods too. Their listeners get the event's payload. */
class NodeEventTarget extends EventTarget {
  /** @type {(type: string, listener: AnyFunction) => this} */
  on(type, listener) {
    return listen(this, type, listener, false);
  }

  /** @type {(type: string, listener: AnyFunction) => this} */
  addListener(type, listener) {
    return listen(this, type, listener, false);
  }

  /** @type {(type: string, listener: AnyFunction) => this} */
  once(type, listener) {
    return listen(this, type, listener, true);
  }

  /** @type {(type: string, listener: AnyFunction) => this} */
  off(type, listener) {
    this.removeEventListener(type, listener);
    return this;
  }

  /** @type {(type: string, listener: AnyFunction) => this} */
  removeListener(type, listener) {
    return this.off(type, listener);
  }

  /** @param {string} [type] */
  removeAllListeners(type) {
    const listeners = targets.of(this);
    for (const name of type === undefined ? this.eventNames() : [type]) {
      for (const listener of [...(listeners.byType.get(name) ?? [])])
        listeners.remove(name, listener);
    }
    return this;
  }

  /** @type {(type: string, detail?: unknown) => boolean} */
  emit(type, detail) {
    validateString(type, 'type');
    const heard = this.listenerCount(type) > 0;
    this.dispatchEvent(new CustomEvent(type, { detail }));
    return heard;
  }

  eventNames() {
    return [...targets.of(this).byType.keys()];
  }

  /** @param {string} type */
  listenerCount(type) {
    return listenersOf(this, type).length;
  }

  getMaxListeners() {
    return getMaxListeners(this);
  }

  /** @param {number} max */
  setMaxListeners(max) {
    setMaxListeners(this, max);
  }
}

module.exports = { NodeEventTarget };
