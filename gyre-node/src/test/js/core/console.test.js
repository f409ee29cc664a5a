'use strict';
const assert = require('assert');
const { PassThrough, Writable } = require('stream');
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

test('a table shows an iterator as it shows the collection, and does not advance it', () => {
  const table = (data) => printed((console) => console.table(data));
  const map = new Map(Object.entries({ a: 1, b: 2 }));
  const entries = map.entries();
  assert.strictEqual(table(entries), table(map));
  assert.strictEqual(table(map.keys()), table(new Set('ab')));
  assert.deepStrictEqual([...entries], [...map]);
});

test('each stream can have its own options, but colour is chosen only once', () => {
  const [stdout, stderr] = [1, 2].map(() => new PassThrough({ encoding: 'utf8' }));
  const inspectOptions = new Map([[stderr, { colors: true }]]);
  const { log, error } = new console.Console({ stdout, stderr, inspectOptions });
  log(1);
  error(1);
  assert.deepStrictEqual([stdout.read(), stderr.read()], ['1\n', '\x1b[33m1\x1b[39m\n']);
  const twice = { stdout, colorMode: true, inspectOptions: { colors: false } };
  assert.throws(() => new console.Console(twice), { code: 'ERR_INCOMPATIBLE_OPTION_PAIR' });
});

test('assigning _stdout or _stderr sends the output there', () => {
  for (const each of [console, new console.Console(new PassThrough())]) {
    const { _stdout, _stderr } = each;
    const [out, err] = [new PassThrough(), new PassThrough()];
    Object.assign(each, { _stdout: out, _stderr: err });
    each.log('a');
    each.error('b');
    assert.strictEqual(each._stdout, out);
    Object.assign(each, { _stdout, _stderr });
    assert.deepStrictEqual([`${out.read()}`, `${err.read()}`], ['a\n', 'b\n']);
  }
});

test('the console lists its running timers in _times', () => {
  console.time('a');
  assert.ok(console._times.delete('a'));
});
