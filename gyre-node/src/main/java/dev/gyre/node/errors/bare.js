'use strict';

/**
 * Makes an error for a caller that will give it a stack. Taking one is most of an error's cost.
 * @param {new (message: string) => Error} Type
 * @param {string} message
 */
function bareError(Type, message) {
  const limit = Error.stackTraceLimit;
  // A program may have frozen Error.
  Reflect.set(Error, 'stackTraceLimit', 0);
  try {
    return new Type(message);
  } finally {
    Reflect.set(Error, 'stackTraceLimit', limit);
  }
}

module.exports = { bareError };
