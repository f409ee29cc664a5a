'use strict';
// The objects that worker_threads was told to keep from being cloned or transferred.

/** @type {WeakSet<object>} */
const uncloneable = new WeakSet();
/** @type {WeakSet<object>} */
const untransferable = new WeakSet();

/** @param {WeakSet<object>} marked */
const marker = (marked) => (/** @type {object} */ value) => {
  if (Object(value) === value) marked.add(value);
};

module.exports = {
  markAsUncloneable: marker(uncloneable),
  markAsUntransferable: marker(untransferable),
  /** @param {object} value */
  isMarkedAsUncloneable: (value) => uncloneable.has(value),
  /** @param {object} value */
  isMarkedAsUntransferable: (value) => untransferable.has(value),
};
