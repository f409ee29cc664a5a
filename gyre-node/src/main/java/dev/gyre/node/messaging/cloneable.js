'use strict';
// Lets a built-in's classes go through structuredClone and postMessage, to any thread.

/**
 * What `pack` or `move` gives is cloned in its turn. It may hold tokens of Java objects, which
 * arrive as they are, and so must be safe for any thread.
 * @typedef {object} Packer
 * @property {(object: any) => unknown} [pack] gives undefined for an object of another class
 * @property {(object: any) => { data: unknown, commit(): void } | undefined} [move] the same for an
 *   object that must be in the transfer list. It stays untouched until `commit`.
 * @property {(object: any) => boolean} [isMovable] whether it is such an object
 * @property {(data: any) => object} unpack
 */

/** @type {Map<string, Packer>} */
const packers = new Map();

/**
 * @param {string} file the id of the calling file, which the receiving thread loads
 * @param {Packer} packer
 */
const cloneable = (file, packer) => void packers.set(file, packer);

module.exports = { cloneable, packers };
