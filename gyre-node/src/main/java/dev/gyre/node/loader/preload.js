'use strict';
// Loads the modules that --require and --import name, before the main script.

const { preloading, standIn } = require('./commonjs');

const loader = binding('loader');
const { flags } = binding('process');

/** @param {string[]} requests */
function requireAll(requests) {
  const parent = standIn('internal/preload', loader.absolute('[preload]'));
  preloading.isOn = true;
  try {
    for (const request of requests) parent.require(request);
  } finally {
    preloading.isOn = false;
  }
}

/** @param {(byImport?: boolean) => unknown} run */
function preload(run) {
  if (flags.require) requireAll(flags.require);
  if (!flags.import || flags.check) return void run();
  const { finish, importFrom } = require('./esm');
  const folder = binding('loader/modules').toUrl('_').slice(0, -1);
  finish(async () => {
    for (const specifier of flags.import) await importFrom(specifier, folder, {});
    await run(true);
  });
}

module.exports = { preload, requireAll };
