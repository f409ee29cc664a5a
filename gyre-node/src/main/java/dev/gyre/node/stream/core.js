'use strict';
// The files of readable-stream that every stream needs, by name.

module.exports = /** @type {StreamCore} */ (/** @type {unknown} */ (require('readable-stream')));
