'use strict';
// Each test gets an empty working directory.

const fs = require('fs');
const path = require('path');
const harness = require('../harness');

const home = process.cwd();

exports.test = (name, body) =>
  harness.test(name, async () => {
    const directory = path.resolve(fs.mkdtempSync('scratch-'));
    process.chdir(directory);
    try {
      await body();
    } finally {
      process.chdir(home);
      fs.rmSync(directory, { recursive: true });
    }
  });

/** Makes files, each holding its own path, and directories, whose paths end in a slash. */
exports.make = (...paths) => {
  for (const each of paths) {
    fs.mkdirSync(each.endsWith('/') ? each : path.dirname(each), { recursive: true });
    if (!each.endsWith('/')) fs.writeFileSync(each, each);
  }
};

exports.text = (file) => fs.readFileSync(file, 'utf8');
