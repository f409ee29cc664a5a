'use strict';
const assert = require('assert');
const { test } = require('../harness');

test('16-bit floats work, or else a feature test finds none of them', () => {
  const view = new DataView(new ArrayBuffer(2));
  const features = [globalThis.Float16Array, Math.f16round, view.getFloat16, view.setFloat16];
  if (features.every((feature) => feature === undefined)) return;
  view.setFloat16(0, 0.1);
  const rounded = [globalThis.Float16Array.of(0.1)[0], Math.f16round(0.1), view.getFloat16(0)];
  assert.deepStrictEqual(rounded, Array(3).fill(0.0999755859375));
});
