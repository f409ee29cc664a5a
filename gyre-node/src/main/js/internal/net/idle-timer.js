'use strict';

const { setTimeout } = require('../../timers');

/**
 * Calls back when nothing has happened for a while. An HTTP server turns it off and on again for
 * every request, so turning it off only mutes the timer, and turning it on reuses that.
 */
class IdleTimer {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #millis = 0;
  #muted = true;
  #onIdle;

  /** @param {() => void} onIdle */
  constructor(onIdle) {
    this.#onIdle = onIdle;
  }

  /** @param {number} millis 0 for never */
  set(millis) {
    this.#muted = millis === 0;
    if (millis === 0 || millis === this.#millis) return this.touch();
    this.#timer?.close();
    this.#millis = millis;
    this.#timer = setTimeout(() => this.#muted || this.#onIdle(), millis).unref();
  }

  touch() {
    if (!this.#muted) this.#timer?.refresh();
  }

  close() {
    this.#timer?.close();
    this.#millis = 0;
    this.#muted = true;
  }
}

module.exports = { IdleTimer };
