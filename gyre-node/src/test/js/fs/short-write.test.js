'use strict';

const assert = require('assert');
const fs = require('fs');
const { test } = require('../harness');

test('writeFileSync goes on after a write that took only a part of its text', () => {
  const { writeSync } = fs;
  fs.writeSync = (fd, data, at = 0) => writeSync(fd, Buffer.from(data), at, 1);
  try {
    fs.writeFileSync('short.txt', 'déjà vu');
  } finally {
    fs.writeSync = writeSync;
  }
  assert.strictEqual(fs.readFileSync('short.txt', 'utf8'), 'déjà vu');
  fs.rmSync('short.txt');
});
