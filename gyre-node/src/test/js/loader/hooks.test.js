'use strict';

const assert = require('assert');
const { findPackageJSON, registerHooks } = require('module');
const { test } = require('../harness');
const { plant, says } = require('./tree');

async function withHooks(all, body) {
  const registered = all.map((hooks) => registerHooks(hooks));
  try {
    await body();
  } finally {
    for (const hooks of registered) hooks.deregister();
  }
}

const appending = (word) => ({
  load(url, context, next) {
    const loaded = next(url, context);
    return { ...loaded, source: `${loaded.source}`.replace("';", `${word}';`) };
  },
});

test('the last hook registered is the outermost, and each runs once for a module', async () => {
  const { require, load } = plant({ 'a.js': says('a'), 'b.js': says('b'), 'c.js': says('c') });
  await withHooks([appending(1), appending(2)], async () => {
    assert.strictEqual(require('./a.js'), 'a12');
    assert.strictEqual((await load('./b.js')).default, 'b12');
  });
  assert.strictEqual(require('./c.js'), 'c');
});

test('a hook can make up a module, or stand in for a built-in', () => {
  const { root, require, load } = plant({ 'os.js': says('mine') });
  const hooks = {
    resolve(specifier, context, next) {
      if (specifier === 'os') return next(`${root}/os.js`);
      return specifier.startsWith('made:')
        ? { url: specifier, shortCircuit: true }
        : next(specifier);
    },
    load: (url, context, next) =>
      url.startsWith('made:')
        ? { format: 'module-typescript', source: 'export const n: 1 = 1', shortCircuit: true }
        : next(url),
  };
  return withHooks([hooks], async () => {
    assert.strictEqual(require('os'), 'mine');
    assert.strictEqual(require('made:a').n, 1);
    assert.strictEqual((await load('made:b')).n, 1);
  });
});

test('a module that a hook fetched imports relative to its URL', () => {
  const { load } = plant({});
  const sources = { 'web://a/b': "export { default } from './c'", 'web://a/c': 'export default 1' };
  const hook = (url) => ({ format: 'module', source: sources[url], shortCircuit: true });
  return withHooks([{ load: hook }], async () => {
    assert.strictEqual((await load('web://a/b')).default, 1);
  });
});

test('a hook can add a condition', () => {
  const { require, load } = plant({
    'node_modules/p/package.json': { exports: { dev: './dev.js', default: './live.js' } },
    'node_modules/p/dev.js': says('dev'),
  });
  const resolve = (name, { conditions }, next) =>
    next(name, { conditions: [...conditions, 'dev'] });
  return withHooks([{ resolve }], async () => {
    assert.strictEqual(require('p'), 'dev');
    assert.strictEqual((await load('p')).default, 'dev');
  });
});

test('a hook is held to its contract', async () => {
  const { require } = plant({ 'a.js': '' });
  const broken = [
    [{ resolve: () => ({ url: 'a:b' }) }, /"shortCircuit"/],
    [{ resolve: () => ({ url: 1, shortCircuit: true }) }, /"url"/],
    [{ load: () => ({ source: 1, shortCircuit: true }) }, /"source"/],
  ];
  for (const [hooks, message] of broken) {
    const expected = { code: 'ERR_INVALID_RETURN_PROPERTY_VALUE', message };
    await withHooks([hooks], () => assert.throws(() => require('./a.js'), expected));
  }
});

test('findPackageJSON gives the root of a package, or the scope of a file', () => {
  const { root } = plant({
    'package.json': {},
    'node_modules/p/package.json': { exports: './lib/a.js' },
    'node_modules/p/lib/package.json': {},
    'node_modules/p/lib/a.js': '',
  });
  const from = `${root}/importer.cjs`;
  const lib = `${root}/node_modules/p/lib`;
  assert.strictEqual(findPackageJSON('p', from), `${root}/node_modules/p/package.json`);
  assert.strictEqual(findPackageJSON('./a.js', `${lib}/a.js`), `${lib}/package.json`);
  assert.strictEqual(findPackageJSON('.', from), `${root}/package.json`);
  assert.throws(() => findPackageJSON('gone', from), { code: 'ERR_MODULE_NOT_FOUND' });
});
