'use strict';

/**
 * The functions of `fs` that writeFile calls, to tell them from any that a program puts in their place.
 * @type {AnyFunction[]}
 */
module.exports = [];
