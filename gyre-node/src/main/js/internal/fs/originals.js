'use strict';

/**
 * The functions of `fs`, to tell them from any that a program puts in their place.
 * @type {Set<AnyFunction>}
 */
module.exports = new Set();
