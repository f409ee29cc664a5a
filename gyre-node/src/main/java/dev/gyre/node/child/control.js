'use strict';

/** @typedef {InstanceType<typeof import('../net/link').Link>} Link */

/** What a program sees as `channel`. */
class Control {
  #link;
  #holds = 0;
  #isDecided = false;

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
  }

  ref() {
    this.#isDecided = true;
    this.#link.ref();
  }

  unref() {
    this.#isDecided = true;
    this.#link.unref();
  }

  // Packages call these two, which count reasons to stay alive until ref or unref overrules them.

  refCounted() {
    if (++this.#holds === 1 && !this.#isDecided) this.#link.ref();
  }

  unrefCounted() {
    if (--this.#holds === 0 && !this.#isDecided) this.#link.unref();
  }

  get fd() {
    return this.#link.fd;
  }
}

module.exports = { Control };
