'use strict';

const assert = require('assert');
const Module = require('module');
const { test } = require('../harness');
const { plant, says } = require('./tree');

test('a path tries the file, its extensions, then the folder', () => {
  const { require } = plant({
    'a.js': says('file'),
    'a/index.js': says('index'),
    'b.json': '\ufeff{ "n": 1 }',
    'c/package.json': { main: 'lib' },
    'c/lib/index.js': says('main'),
    'c/lib/up.js': "module.exports = require('..');",
  });
  assert.deepStrictEqual(['./a', './a/', './b', './c', './c/lib/up'].map(require), [
    'file',
    'index',
    { n: 1 },
    'main',
    'main',
  ]);
});

test('the nearest node_modules wins, from where a link really leads', () => {
  const { root, require } = plant({
    'node_modules/dep.js': says('outer'),
    'store/node_modules/dep.js': says('inner'),
    'store/pkg/index.js': "module.exports = [require('dep'), __dirname];",
    'node_modules/pkg': { link: '../store/pkg' },
  });
  assert.deepStrictEqual(require('pkg'), ['inner', `${root}/store/pkg`]);
  assert.strictEqual(require('pkg'), require('./store/pkg'));
  assert.strictEqual(
    require.resolve('dep', { paths: [`${root}/store`] }),
    `${root}/store/node_modules/dep.js`,
  );
});

test('a cycle sees the exports so far', () => {
  const { require } = plant({
    'a.js': "exports.early = 1; exports.seen = require('./b'); exports.late = 2;",
    'b.js': "module.exports = Object.keys(require('./a'));",
  });
  assert.deepStrictEqual(require('./a').seen, ['early']);
});

test('a BOM, a #! line, CRLF and a top-level return are accepted', () => {
  const { require } = plant({
    'é b.js': '#!/usr/bin/env node\r\nexports.a = this === exports;\r\nreturn;\r\nexports.b = 1;',
    'bom.js': `\ufeff${says('bom')}`,
  });
  assert.deepStrictEqual([require('./é b'), require('./bom')], [{ a: true }, 'bom']);
});

test('a module that threw, or was dropped from the cache, runs again', () => {
  const { require } = plant({
    'count.js': 'exports.n = 0;',
    'a.js': "if (++require('./count').n === 1) throw new Error('first'); exports.ok = true;",
  });
  assert.throws(() => require('./a'), /first/);
  const second = require('./a');
  assert.strictEqual(require('./a'), second);
  delete require.cache[require.resolve('./a')];
  assert.notStrictEqual(require('./a'), second);
  assert.strictEqual(require('./count').n, 3);
});

test('a module knows its place and its family', () => {
  const { root, require } = plant({
    'a.js': "require('./b'); require('./b'); module.exports = module;",
    'b.js': '',
  });
  const a = require('./a');
  assert.deepStrictEqual(
    [a.id, a.path, a.loaded, a.paths[0], a.children.length],
    [`${root}/a.js`, root, true, `${root}/node_modules`, 1],
  );
  assert.strictEqual(a.children[0].parent, a);
  assert.strictEqual(require.main, module);
});

test('a missing module names itself and who required it', () => {
  const { root, require } = plant({ 'a.js': "require('./gone')" });
  assert.throws(() => require('./a'), {
    code: 'MODULE_NOT_FOUND',
    message: `Cannot find module './gone'\nRequire stack:\n- ${root}/a.js\n- ${root}/main.js`,
  });
  assert.throws(() => require(''), { code: 'ERR_INVALID_ARG_VALUE' });
  assert.throws(() => require(1), { code: 'ERR_INVALID_ARG_TYPE' });
});

test('a malformed package.json or JSON file is named', () => {
  const { require } = plant({
    'node_modules/bad/package.json': '{ "main": ',
    'lost/package.json': { main: 'gone.js' },
    'data.json': '{ oops }',
  });
  assert.throws(() => require('bad'), {
    code: 'ERR_INVALID_PACKAGE_CONFIG',
    message: /node_modules\/bad\/package\.json/,
  });
  assert.throws(() => require('./lost'), { code: 'MODULE_NOT_FOUND', message: /valid "main"/ });
  assert.throws(() => require('./data'), { name: 'SyntaxError', message: /data\.json: / });
});

test('only public names reach the built-ins', () => {
  const { require } = plant({ 'node_modules/test.js': says('mine') });
  assert.strictEqual(require('node:path'), require('path'));
  assert.strictEqual(require('test'), 'mine');
  for (const name of ['internal/errors', 'npm/minimatch', 'path/../internal/errors']) {
    assert.throws(() => require(name), { code: 'MODULE_NOT_FOUND' });
    assert.throws(() => require(`node:${name}`), { code: 'ERR_UNKNOWN_BUILTIN_MODULE' });
  }
});

test('NODE_PATH is searched last', () => {
  const { root, require } = plant({
    'extra/only.js': says('extra'),
    'extra/both.js': says('extra'),
    'node_modules/both.js': says('near'),
  });
  process.env.NODE_PATH = `${root}/extra`;
  Module._initPaths();
  assert.deepStrictEqual([require('only'), require('both')], ['extra', 'near']);
});

test('packages can hook each step', () => {
  const { require } = plant({ 'a.word': 'hello', 'b.js': 'exports.added = added;' });
  const { _load, _resolveFilename } = Module;
  const [opening] = Module.wrapper;
  Module._extensions['.word'] = (module, file) => module._compile(says('compiled'), file);
  Module._load = (request, ...rest) => (request === 'fake' ? 'faked' : _load(request, ...rest));
  Module._resolveFilename = (request, ...rest) =>
    _resolveFilename(request.replace('@/', './'), ...rest);
  Module.wrapper[0] += 'const added = 1;';
  try {
    assert.deepStrictEqual(['@/a', 'fake', './b'].map(require), [
      'compiled',
      'faked',
      { added: 1 },
    ]);
  } finally {
    Object.assign(Module, { _load, _resolveFilename });
    Module.wrapper[0] = opening;
  }
});

test('a patch to fs.readFileSync reaches the loader', () => {
  const fs = require('fs');
  const tree = plant({ 'a.js': says('disk'), 'b.json': '"disk"', 'c.js': says('disk') });
  const { readFileSync } = fs;
  fs.readFileSync = (...args) => readFileSync(...args).replace('disk', 'patch');
  try {
    assert.deepStrictEqual(['./a', './b'].map(tree.require), ['patch', 'patch']);
  } finally {
    fs.readFileSync = readFileSync;
  }
  assert.strictEqual(tree.require('./c'), 'disk');
});

test("a file with no extension is what its syntax says, whatever its package's type", () => {
  const { require } = plant({
    'm/package.json': { type: 'module' },
    'm/old': says('old'),
    'c/package.json': { type: 'commonjs' },
    'c/new': 'export const word = 1;',
  });
  assert.deepStrictEqual([require('./m/old'), require('./c/new').word], ['old', 1]);
});
