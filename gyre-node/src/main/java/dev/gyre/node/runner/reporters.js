'use strict';

const { unbuilt } = require('../errors/errors');
const { defineLazy } = require('../lazy/lazy');

defineLazy(exports, {
  dot: () => require('./spec').dot,
  junit: () => require('./junit').junit,
  spec: () => require('./spec').spec,
  tap: () => require('./tap').tap,
  // It reports coverage, which is not measured.
  lcov: () => unbuilt('test/reporters.lcov'),
});
