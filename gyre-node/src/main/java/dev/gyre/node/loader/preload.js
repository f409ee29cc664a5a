'use strict';
// Loads the modules that --require, --loader and --import name, before the main script.

const { plugins, standIn } = require('./commonjs');

const loader = binding('loader');
const { flags } = binding('process');

/** @param {string[]} requests */
function requireAll(requests) {
  const parent = standIn('internal/preload', loader.absolute('[preload]'));
  plugins.isPreloading = true;
  try {
    for (const request of requests) parent.require(request);
  } finally {
    plugins.isPreloading = false;
  }
}

/** @param {(byImport?: boolean) => unknown} run */
function preload(run) {
  if (flags.require) requireAll(flags.require);
  const { import: imports = [], 'experimental-loader': loaders = [] } = flags;
  if (imports.length + loaders.length === 0) return void run();
  const { finish, importFrom } = require('./esm');
  const folder = binding('loader/modules').toUrl('_').slice(0, -1);
  finish(async () => {
    for (const specifier of loaders) require('./register').registerFromFlag(specifier, folder);
    for (const specifier of imports) await importFrom(specifier, folder, {});
    await run(true);
  });
}

module.exports = { preload, requireAll };
