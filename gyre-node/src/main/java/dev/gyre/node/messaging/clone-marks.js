'use strict';
// The objects that worker_threads was told to keep from being cloned or transferred.

/** @type {WeakSet<object>} */
const uncloneable = new WeakSet();
/** @type {WeakSet<object>} */
const untransferable = new WeakSet();

/** Until a plain object is marked, none needs looking up. */
const marks = { onPlain: false };

/** @param {WeakSet<object>} marked */
const marker = (marked) => (/** @type {object} */ value) => {
  if (Object(value) !== value) return;
  marked.add(value);
  marks.onPlain ||= marked === uncloneable && Object.getPrototypeOf(value) === Object.prototype;
};

module.exports = {
  marks,
  markAsUncloneable: marker(uncloneable),
  markAsUntransferable: marker(untransferable),
  /** @param {object} value */
  isMarkedAsUncloneable: (value) => uncloneable.has(value),
  /** @param {object} value */
  isMarkedAsUntransferable: (value) => untransferable.has(value),
};
