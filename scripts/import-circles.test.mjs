import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { Linter } from 'eslint';
import { importCircles } from './import-circles.mjs';

/**
 * Returns what the rule says of a/a.js.
 * @param {Record<string, string>} files
 */
function messagesFor(files) {
  const root = mkdtempSync(join(tmpdir(), 'circles-'));
  try {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(root, name)), { recursive: true });
      writeFileSync(join(root, name), text);
    }
    const rule = importCircles(root, [{ name: 'lib', entry: '', replace: { own: 'a/a' } }]);
    /** @type {Linter.Config} */
    const config = { plugins: { gyre: { rules: { rule } } }, rules: { 'gyre/rule': 'error' } };
    return new Linter({ cwd: root })
      .verify(files['a/a.js'], config, join(root, 'a/a.js'))
      .map(({ message }) => message);
  } finally {
    rmSync(root, { recursive: true });
  }
}

test('two ways to one file are no circle', () => {
  const files = { 'a/a.js': "require('./b'); require('./c');", 'a/b.js': "require('./c');" };
  assert.deepEqual(messagesFor({ ...files, 'a/c.js': '' }), []);
});

test('a circle is found through a lazy import of a public module', () => {
  const files = {
    'a/a.js': "() => require('node:b');",
    'folder/package-info.java': '@Builtin(modules = {"b"})',
    'folder/b.js': "() => require('../a/a');",
  };
  assert.deepEqual(messagesFor(files), ['A circle: a/a > folder/b > a/a']);
});

test('a circle is found through a library', () => {
  assert.deepEqual(messagesFor({ 'a/a.js': "require('lib');" }), ['A circle: a/a > npm/lib > a/a']);
});

test('an import that cannot be followed is refused', () => {
  assert.deepEqual(messagesFor({ 'a/a.js': 'require(name);' }), [
    'Name the file with a plain string.',
  ]);
});
