'use strict';

const engine = binding('loader/modules');

/**
 * @param {string} specifier
 * @param {string} parentUrl
 */
function resolveLeniently(specifier, parentUrl) {
  try {
    return engine.resolve(specifier, parentUrl);
  } catch (error) {
    // A folder or a missing file still has a URL.
    if (error instanceof Error && 'url' in error) return error.url;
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
    Object.assign(meta, { dirname: require('./commonjs').folderOf(filename), filename });
  }
  /** @param {unknown} specifier */
  const resolve = (specifier) => resolveLeniently(`${specifier}`, url);
  Object.assign(meta, { main: isMain, resolve, url });
};
