'use strict';

const process = require('../process/process');
const { events } = require('./event');
const { defineInterface, hiddenState, requireArguments, showFields } = require('./interface');

const errors = () => require('../errors/errors');

/** An option for Gyre's own listeners, which a program's stopImmediatePropagation must not skip. */
const resistsStopPropagation = Symbol('resistsStopPropagation');

/** @typedef {import('./event').Event} Event */
/** @typedef {AnyFunction | { handleEvent?: AnyFunction }} Callback */

/**
 * @typedef {object} Options
 * @property {boolean} [capture]
 * @property {boolean} [once]
 * @property {boolean} [passive]
 * @property {AbortSignal} [signal]
 */

/**
 * @typedef {object} Listener
 * @property {Callback} callback
 * @property {boolean} capture
 * @property {boolean} [once]
 * @property {boolean} [passive]
 * @property {boolean} [resists]
 * @property {(event: Event) => unknown} [unwrap] gives the argument, if that is not the event
 * @property {() => void} [onRemoved]
 * @property {boolean} [removed]
 * @property {Listener} [next] for a dispatch under way, which in Node sees later additions
 */

/** @param {unknown} error */
function throwLater(error) {
  process.nextTick(() => {
    throw error;
  });
}

/** The listeners of one target. */
class Listeners {
  /** @type {Map<string, Listener[]>} */
  byType = new Map();
  /** @type {number | undefined} */
  max;
  warned = false;
  /** @type {((type: string, count: number) => void) | undefined} */
  onChange;

  /** @param {object} target */
  constructor(target) {
    this.target = target;
  }

  /**
   * @param {string} type
   * @param {Callback} callback
   * @param {boolean} capture
   */
  find(type, callback, capture) {
    return this.byType
      .get(type)
      ?.find((each) => each.callback === callback && each.capture === capture);
  }

  /**
   * @param {string} type
   * @param {Listener} listener
   */
  add(type, listener) {
    if (this.find(type, listener.callback, listener.capture)) return false;
    const list = this.byType.get(type) ?? [];
    if (list.push(listener) === 1) this.byType.set(type, list);
    else list[list.length - 2].next = listener;
    if (list.length > 1 && !this.warned) this.#checkForLeak(type, list.length);
    this.onChange?.(type, list.length);
    return true;
  }

  /**
   * @param {string} type
   * @param {Listener | undefined} listener
   */
  remove(type, listener) {
    if (listener === undefined || listener.removed) return;
    listener.removed = true;
    const list = this.byType.get(type) ?? [];
    const at = list.indexOf(listener);
    if (at === list.length - 1) list.pop();
    else list.splice(at, 1);
    if (at > 0) list[at - 1].next = listener.next;
    if (list.length === 0) this.byType.delete(type);
    listener.onRemoved?.();
    this.onChange?.(type, list.length);
  }

  /**
   * @param {string} type
   * @param {number} count
   */
  #checkForLeak(type, count) {
    const { target } = this;
    const max = getMaxListeners(target);
    if (max === 0 || count <= max) return;
    this.warned = true;
    const warning = new Error(
      `Possible EventTarget memory leak detected. ${count} ${type} listeners added to ` +
        `${require('../inspect/inspect').inspect(target, { depth: -1 })}. MaxListeners is ${max}. ` +
        'Use events.setMaxListeners() to increase limit',
    );
    process.emitWarning(
      Object.assign(warning, { name: 'MaxListenersExceededWarning', target, type, count }),
    );
  }

  /** @param {Event} event */
  dispatch(event) {
    const state = events.of(event);
    state.target = this.target;
    state.dispatching = true;
    for (let next = this.byType.get(state.type)?.[0]; next !== undefined;) {
      const listener = next;
      next = listener.next;
      if (listener.removed || (state.stoppedImmediately && !listener.resists)) continue;
      if (listener.once) this.remove(state.type, listener);
      state.passive = listener.passive === true;
      this.#call(listener, event);
    }
    state.dispatching = state.passive = false;
  }

  /**
   * @param {Listener} listener
   * @param {Event} event
   */
  #call({ callback, unwrap }, event) {
    try {
      const result =
        typeof callback === 'function'
          ? Reflect.apply(callback, this.target, [unwrap ? unwrap(event) : event])
          : callback.handleEvent?.(event);
      if (typeof result?.then === 'function') result.then(undefined, throwLater);
    } catch (error) {
      throwLater(error);
    }
  }
}

/** @type {import('./interface').HiddenState<Listeners>} */
const targets = hiddenState('EventTarget');

/**
 * Returns false for null and undefined, which the standard has ignored.
 * @param {unknown} callback
 */
function isCallback(callback) {
  if (callback === null || callback === undefined) return false;
  if (Object(callback) === callback) return true;
  throw errors().invalidArgType('listener', 'EventListener', callback);
}

/**
 * @param {unknown} options
 * @returns {Options & { [resistsStopPropagation]?: boolean }}
 */
function toOptions(options) {
  if (typeof options === 'boolean') return { capture: options };
  if (options === null || Object(options) === options) return options ?? {};
  throw errors().invalidArgType('options', 'object', options);
}

/**
 * @param {unknown} callback
 * @param {object} target
 * @param {string} type
 */
function warnOfNoListener(callback, target, type) {
  const warning = new Error(`addEventListener called with ${callback} which has no effect.`);
  process.emitWarning(
    Object.assign(warning, { name: 'AddEventListenerArgumentTypeWarning', target, type }),
  );
}

class EventTarget {
  constructor() {
    targets.attach(this, new Listeners(this));
  }

  /**
   * @param {string} type
   * @param {Callback} callback
   * @param {Options | boolean} [options]
   */
  addEventListener(type, callback, options = {}) {
    const listeners = targets.of(this);
    requireArguments(arguments.length, 'type', 'listener');
    const {
      once,
      capture,
      passive,
      signal,
      [resistsStopPropagation]: resists,
    } = toOptions(options);
    if (signal !== undefined && !(targets.has(signal) && 'aborted' in signal)) {
      throw errors().invalidArgType('options.signal', 'AbortSignal', signal);
    }
    if (!isCallback(callback)) return warnOfNoListener(callback, this, type);
    const name = `${type}`;
    /** @type {Listener} */
    const listener = {
      callback,
      capture: Boolean(capture),
      once,
      passive: Boolean(passive),
      resists,
    };
    if (signal?.aborted || !listeners.add(name, listener) || signal === undefined) return;
    const remover = {
      callback: () => listeners.remove(name, listener),
      capture: false,
      resists: true,
    };
    targets.of(signal).add('abort', remover);
    listener.onRemoved = () => targets.of(signal).remove('abort', remover);
  }

  /**
   * @param {string} type
   * @param {Callback} callback
   * @param {Options | boolean} [options]
   */
  removeEventListener(type, callback, options = {}) {
    const listeners = targets.of(this);
    requireArguments(arguments.length, 'type', 'listener');
    if (!isCallback(callback)) return;
    const capture = Boolean(typeof options === 'object' ? options?.capture : options);
    listeners.remove(`${type}`, listeners.find(`${type}`, callback, capture));
  }

  /** @param {Event} event */
  dispatchEvent(event) {
    const listeners = targets.of(this);
    requireArguments(arguments.length, 'event');
    if (!events.has(event)) throw errors().invalidArgType('event', 'Event', event);
    if (events.of(event).dispatching) {
      const message = `The event "${event.type}" is already being dispatched`;
      throw errors().coded(Error, 'ERR_EVENT_RECURSION', message);
    }
    listeners.dispatch(event);
    return !events.of(event).canceled;
  }
}
defineInterface(EventTarget);
showFields(EventTarget, (target) => (targets.of(target), {}));

/**
 * @param {object} target
 * @param {string} type
 */
const listenersOf = (target, type) =>
  (targets.of(target).byType.get(type) ?? []).map((listener) => listener.callback);

/**
 * @param {object} target
 * @returns {number}
 */
const getMaxListeners = (target) =>
  targets.of(target).max ?? require('../events/emitter').defaults.maxListeners;

/**
 * @param {object} target
 * @param {number} max
 */
function setMaxListeners(target, max) {
  Object.assign(targets.of(target), { max, warned: false });
}

module.exports = {
  EventTarget,
  getMaxListeners,
  isEventTarget: targets.has,
  listenersOf,
  resistsStopPropagation,
  setMaxListeners,
  targets,
};
