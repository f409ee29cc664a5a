'use strict';
// What util.promisify gives for the functions whose callbacks are not of the usual form.

const { fs } = require('./exported');

/**
 * @param {'read' | 'readv' | 'write' | 'writev'} name
 * @param {string} countKey
 * @param {string} dataKey
 */
function naming(name, countKey, dataKey) {
  const transfer = /** @type {AnyFunction} */ (require('./transfers')[name]);
  return (/** @type {unknown[]} */ ...args) =>
    new Promise((resolve, reject) => {
      /** @type {import('./transfers').Callback} */
      const callback = (error, count, data) =>
        error ? reject(error) : resolve({ [countKey]: count, [dataKey]: data });
      transfer(...args, callback);
    });
}

module.exports = {
  exists: (/** @type {FsPath} */ path) => new Promise((resolve) => fs.exists(path, resolve)),
  read: naming('read', 'bytesRead', 'buffer'),
  readv: naming('readv', 'bytesRead', 'buffers'),
  write: naming('write', 'bytesWritten', 'buffer'),
  writev: naming('writev', 'bytesWritten', 'buffer'),
};
