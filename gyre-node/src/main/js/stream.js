'use strict';

module.exports = /** @type {typeof import('node:stream')} */ (
  /** @type {unknown} */ (require('readable-stream'))
);
