'use strict';
const assert = require('assert');
const { Writable } = require('stream');
const { test } = require('../harness');

function printed(use) {
  let text = '';
  use(new console.Console(new Writable({ write: (chunk, _, done) => done(void (text += chunk)) })));
  return text;
}

test('primitives, formats and objects', () => {
  assert.strictEqual(
    printed(({ log }) => log(-0, 1n, null, 'a', undefined)),
    '-0 1n null a undefined\n',
  );
  assert.strictEqual(
    printed(({ log }) => log('%d%%', 5, { a: ['b'] })),
    "5% { a: [ 'b' ] }\n",
  );
});

test('groups indent every line, and counters count', () => {
  const text = printed((console) => {
    console.group('title');
    console.error('a\nb');
    console.groupEnd();
    console.count();
    console.count();
    console.assert(false, 'is %s', 'wrong');
  });
  assert.strictEqual(text, 'title\n  a\n  b\ndefault: 1\ndefault: 2\nAssertion failed: is wrong\n');
});

test('a table lines up wide characters', () => {
  assert.deepStrictEqual(printed(({ table }) => table([{ a: '日本' }, 5])).split('\n'), [
    '┌─────────┬────────┬────────┐',
    '│ (index) │ a      │ Values │',
    '├─────────┼────────┼────────┤',
    "│ 0       │ '日本' │        │",
    '│ 1       │        │ 5      │',
    '└─────────┴────────┴────────┘',
    '',
  ]);
});

test('the console writes through a patched process.stdout', () => {
  const { write } = process.stdout;
  const seen = [];
  process.stdout.write = (text) => seen.push(text);
  console.log('heard');
  process.stdout.write = write;
  assert.deepStrictEqual(seen, ['heard\n']);
});
