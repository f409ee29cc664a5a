'use strict';

const fs = require('fs');
const { createRequire } = require('module');
const path = require('path');

/**
 * Writes files into a new folder, an object as JSON and { link } as a symbolic link. Returns the
 * folder, and the require() and import() of a module in it.
 */
exports.plant = (files) => {
  const root = fs.realpathSync(fs.mkdtempSync('tree-'));
  const all = { 'importer.cjs': 'module.exports = (name, options) => import(name, options);' };
  for (const [name, content] of Object.entries({ ...all, ...files })) {
    const file = path.join(root, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (typeof content === 'string') fs.writeFileSync(file, content);
    else if ('link' in content) fs.symlinkSync(content.link, file);
    else fs.writeFileSync(file, JSON.stringify(content));
  }
  const require = createRequire(`${root}/main.js`);
  return { root, require, load: require('./importer.cjs') };
};

/** Returns the source of a CommonJS module that exports a word. */
exports.says = (word) => `module.exports = '${word}';`;
