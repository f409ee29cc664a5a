'use strict';
const assert = require('node:assert');
const vm = require('node:vm');

const small = new vm.Script('[given, 1].reduce((a, b) => a + b)');
const reads = new vm.Script('{ let sum = 0; for (let i = 0; i < 1e5; i++) sum += one; sum }');

module.exports = {
  'a new context': async () => assert.strictEqual(small.runInNewContext({ given: 1 }), 2),
  'a new context, and 100,000 reads of a global': async () =>
    assert.strictEqual(reads.runInNewContext({ one: 1 }), 1e5),
};
