'use strict';

const { validateObject } = require('../errors/validate');
const { defineInterface, hiddenState, requireArguments, showFields } = require('./interface');

const clock = binding('clock');

/**
 * @typedef {object} EventState
 * @property {string} type
 * @property {boolean} bubbles
 * @property {boolean} cancelable
 * @property {boolean} composed
 * @property {number} timeStamp
 * @property {object | null} target
 * @property {boolean} trusted
 * @property {boolean} dispatching
 * @property {boolean} passive whether the listener now running may not cancel the event
 * @property {boolean} canceled
 * @property {boolean} stopped
 * @property {boolean} stoppedImmediately
 */

/** @typedef {{ bubbles?: boolean, cancelable?: boolean, composed?: boolean }} EventOptions */

/** @type {import('./interface').HiddenState<EventState>} */
const events = hiddenState('Event');

const PHASES = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };

/** @param {EventState} state */
function cancel(state) {
  if (state.cancelable && !state.passive) state.canceled = true;
}

class Event {
  /**
   * @param {string} type
   * @param {EventOptions | null} [options]
   */
  constructor(type, options = undefined) {
    requireArguments(arguments.length, 'type');
    if (options !== undefined && options !== null) validateObject(options, 'options');
    events.attach(this, {
      bubbles: Boolean(options?.bubbles),
      cancelable: Boolean(options?.cancelable),
      composed: Boolean(options?.composed),
      type: `${type}`,
      timeStamp: clock.nanos() / 1e6,
      target: null,
      trusted: false,
      dispatching: false,
      passive: false,
      canceled: false,
      stopped: false,
      stoppedImmediately: false,
    });
  }

  /** @param {string} type */
  initEvent(type, bubbles = false, cancelable = false) {
    requireArguments(arguments.length, 'type');
    const state = events.of(this);
    if (state.dispatching) return;
    Object.assign(state, { type: `${type}`, bubbles: !!bubbles, cancelable: !!cancelable });
  }

  stopImmediatePropagation() {
    Object.assign(events.of(this), { stopped: true, stoppedImmediately: true });
  }

  preventDefault() {
    cancel(events.of(this));
  }

  get target() {
    return events.of(this).target;
  }

  get currentTarget() {
    const state = events.of(this);
    return state.dispatching ? state.target : null;
  }

  get srcElement() {
    return events.of(this).target;
  }

  get type() {
    return events.of(this).type;
  }

  get cancelable() {
    return events.of(this).cancelable;
  }

  get defaultPrevented() {
    return events.of(this).canceled;
  }

  get timeStamp() {
    return events.of(this).timeStamp;
  }

  composedPath() {
    const state = events.of(this);
    return state.dispatching ? [state.target] : [];
  }

  get returnValue() {
    return !events.of(this).canceled;
  }

  get bubbles() {
    return events.of(this).bubbles;
  }

  get composed() {
    return events.of(this).composed;
  }

  get eventPhase() {
    return events.of(this).dispatching ? PHASES.AT_TARGET : PHASES.NONE;
  }

  get cancelBubble() {
    return events.of(this).stopped;
  }

  set cancelBubble(value) {
    events.of(this).stopped ||= Boolean(value);
  }

  stopPropagation() {
    events.of(this).stopped = true;
  }

  get isTrusted() {
    return events.of(this).trusted;
  }
}
defineInterface(Event, PHASES);
showFields(Event, (event) => {
  const { type, canceled, cancelable, timeStamp } = events.of(event);
  return { type, defaultPrevented: canceled, cancelable, timeStamp };
});

/** @type {import('./interface').HiddenState<unknown>} */
const details = hiddenState('CustomEvent');

class CustomEvent extends Event {
  /**
   * @param {string} type
   * @param {EventOptions & { detail?: unknown }} [options]
   */
  constructor(type, options = undefined) {
    requireArguments(arguments.length, 'type');
    super(type, options);
    details.attach(this, options?.detail ?? null);
  }

  get detail() {
    return details.of(this);
  }
}
defineInterface(CustomEvent);

module.exports = { CustomEvent, Event, events };
