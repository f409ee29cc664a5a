'use strict';

const assert = require('assert');
const { SourceMap, findSourceMap, getSourceMapsSupport, setSourceMapsSupport } = require('module');
const { test } = require('../harness');
const { plant } = require('../loader/tree');

// The first line is made from line 5, column 3, and its column 7 from line 6, column 1.
const map = { version: 3, sources: ['src/a.ts'], names: [], mappings: 'AAIE,MACF' };
const inline = `data:application/json;base64,${btoa(JSON.stringify(map))}`;
const throws = (reference) => `throw new Error('x');\n//# sourceMappingURL=${reference}\n`;

test('a map finds the entry at or before a place', () => {
  const sourceMap = new SourceMap(map);
  assert.strictEqual(sourceMap.findEntry(0, 5).originalLine, 4);
  assert.strictEqual(sourceMap.findEntry(3, 0).originalLine, 5);
  const origin = { name: undefined, fileName: 'src/a.ts', lineNumber: 5, columnNumber: 4 };
  assert.deepStrictEqual(sourceMap.findOrigin(1, 2), origin);
  assert.deepStrictEqual(new SourceMap({ ...map, mappings: ';;' }).findEntry(0, 0), {});
  assert.throws(() => new SourceMap('map'), { code: 'ERR_INVALID_ARG_TYPE' });
});

test('stacks are mapped only while support is on', async () => {
  const { root, require, load } = plant({
    'before.js': throws(inline),
    'a.js': throws('maps/a.map'),
    'maps/a.map': map,
    'b.mjs': throws(inline),
    'broken.js': throws('gone.map'),
    'node_modules/c/index.js': throws(inline),
    'after.js': throws(inline),
  });
  assert.throws(() => require('./before.js'), { stack: /before\.js:1:7/ });
  setSourceMapsSupport(true);
  assert.strictEqual(process.sourceMapsEnabled && getSourceMapsSupport().enabled, true);
  assert.throws(() => require('./a.js'), { stack: /\/maps\/src\/a\.ts:6:1\)/ });
  await assert.rejects(load('./b.mjs'), { stack: /\/src\/a\.ts:6:1\)/ });
  assert.throws(() => require('./broken.js'), { stack: /broken\.js:1:7/ });
  assert.throws(() => require('c'), { stack: /index\.js:1:7/ });
  assert.deepStrictEqual(findSourceMap(`${root}/b.mjs`).payload.sources, [
    `file://${root}/src/a.ts`,
  ]);
  process.setSourceMapsEnabled(false);
  assert.throws(() => require('./after.js'), { stack: /after\.js:1:7/ });
});
