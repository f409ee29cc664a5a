'use strict';
// The object that fs.js fills and exports. Some functions call others through it, as programs patch it.

/** @type {typeof import('node:fs')} */
exports.fs = /** @type {any} */ ({});

/**
 * The functions that writeFile calls, to tell them from any that a program puts in their place.
 * @type {AnyFunction[]}
 */
exports.originals = [];
