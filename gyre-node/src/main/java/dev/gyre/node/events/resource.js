'use strict';

const { AsyncResource } = require('../hooks/async_hooks');
const { EventEmitter } = require('./emitter');
const { validateString } = require('../errors/validate');

/** An emitter whose listeners run in the async context in which it was made. */
class EventEmitterAsyncResource extends EventEmitter {
  #resource;

  /** @param {string | { name?: string, captureRejections?: boolean }} [options] */
  constructor(options) {
    super(typeof options === 'string' ? undefined : options);
    const name = typeof options === 'string' ? options : options?.name;
    if (new.target === EventEmitterAsyncResource) validateString(name, 'options.name');
    this.#resource = Object.assign(new AsyncResource(name ?? new.target.name), {
      eventEmitter: this,
    });
  }

  /**
   * @param {string | symbol} name
   * @param {unknown[]} args
   * @returns {boolean}
   */
  emit(name, ...args) {
    return this.#resource.runInAsyncScope(super.emit, this, name, ...args);
  }

  emitDestroy() {
    this.#resource.emitDestroy();
  }

  get asyncId() {
    return this.#resource.asyncId();
  }

  get triggerAsyncId() {
    return this.#resource.triggerAsyncId();
  }

  get asyncResource() {
    return this.#resource;
  }
}

module.exports = { EventEmitterAsyncResource };
