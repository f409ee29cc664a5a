'use strict';

const { folderOf, plugins } = require('./commonjs');

const engine = binding('loader/modules');
const { flags } = binding('process');

/**
 * @param {string} specifier
 * @param {string} parentUrl
 */
function resolveLeniently(specifier, parentUrl) {
  try {
    return plugins.hooks?.resolve(specifier, parentUrl).url ?? engine.resolve(specifier, parentUrl);
  } catch (error) {
    // A folder or a missing file still has a URL.
    if (error instanceof Error && Object.hasOwn(error, 'url')) return Reflect.get(error, 'url');
    throw error;
  }
}

/**
 * @param {object} meta
 * @param {{ url: string, isMain: boolean }} module
 */
exports.fillMeta = (meta, { url, isMain }) => {
  if (url.startsWith('file:')) {
    const filename = engine.toPath(url);
    Object.assign(meta, { dirname: folderOf(filename), filename });
  }
  /** @type {(specifier: unknown, parent?: unknown) => unknown} */
  const resolve = (specifier, parent = url) =>
    resolveLeniently(`${specifier}`, flags['experimental-import-meta-resolve'] ? `${parent}` : url);
  Object.assign(meta, { main: isMain, resolve, url });
};
