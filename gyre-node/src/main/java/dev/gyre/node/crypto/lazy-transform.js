'use strict';
// Hashes and ciphers are transform streams, but most programs only call their methods, so the
// stream's state is made when it is first touched.

const { Transform } = require('../stream/stream');

const shared = Object.create(Transform.prototype);

for (const name of ['_readableState', '_writableState']) {
  Object.defineProperty(shared, name, {
    get() {
      Reflect.apply(Transform, this, [{ ...this._options, decodeStrings: false }]);
      return this[name];
    },
    set(value) {
      Object.defineProperty(this, name, { value, writable: true, configurable: true });
    },
  });
}

/**
 * Makes a class extend Transform. Its instances keep the stream's options in `_options`.
 * @param {Function} Class
 */
function lazyTransform(Class) {
  Object.setPrototypeOf(Class, Transform);
  Object.setPrototypeOf(Class.prototype, shared);
}

module.exports = { lazyTransform };
