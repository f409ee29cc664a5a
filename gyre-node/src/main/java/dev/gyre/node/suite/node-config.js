'use strict';
// The files of `node --test`.

const { resolve } = require('node:path');
const { findFiles } = require('../runner/files');
const { preloadsIn } = require('./loaders');
const { isFolder, root } = require('./project');
const { valuesOf } = require('./scripts');

/** @type {Planner['plan']} */
async function plan({ args, flags }, choose) {
  const patterns = args.filter((arg) => !isFolder(resolve(root, arg)));
  const found = findFiles(patterns, root).files.map((file) => resolve(root, file));
  const [globalSetup] = valuesOf(flags, '--test-global-setup');
  return [{ files: choose(found), settings: { preloads: preloadsIn(flags), globalSetup } }];
}

module.exports = { plan };
