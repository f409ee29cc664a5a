'use strict';

const { setTimeout } = require('../timers/timers');
const { current, runIn } = require('./context');

/**
 * Calls back when nothing has happened for a while. An HTTP server turns it off and on again for
 * every request, so turning it off only mutes the timer, and turning it on reuses that.
 */
class IdleTimer {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /**
   * That of whoever set it, or woke it after it had run out.
   * @type {import('./context').Context}
   */
  #context;
  #millis = 0;
  #muted = true;
  #state = /** @type {'armed' | 'firing' | 'spent'} */ ('armed');
  #onIdle;

  /** @param {() => void} onIdle */
  constructor(onIdle) {
    this.#onIdle = onIdle;
  }

  /** @param {number} millis 0 for never */
  set(millis) {
    this.#muted = millis === 0;
    this.#context = this.#muted ? undefined : current();
    this.#state = 'armed';
    if (millis === 0 || millis === this.#millis) return this.touch();
    this.#timer?.close();
    this.#millis = millis;
    this.#timer = setTimeout(() => this.#muted || this.#fire(), millis).unref();
  }

  #fire() {
    this.#state = 'firing';
    try {
      runIn(this.#context, this.#onIdle);
    } finally {
      if (this.#state === 'firing') this.#state = 'spent';
    }
  }

  touch() {
    if (this.#muted) return;
    if (this.#state === 'spent') this.#context = current();
    this.#state = 'armed';
    this.#timer?.refresh();
  }

  close() {
    this.#timer?.close();
    this.#millis = 0;
    this.#muted = true;
  }
}

module.exports = { IdleTimer };
