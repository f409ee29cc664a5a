'use strict';
const assert = require('assert');
const util = require('util');
const { test } = require('../harness');

const { inspect, types } = util;

test('type checks are not fooled by prototypes', () => {
  for (const [check, real] of [
    [types.isMap, new Map()],
    [types.isPromise, Promise.resolve()],
    [types.isNativeError, new Error()],
    [types.isUint8Array, new Uint8Array()],
  ]) {
    assert.strictEqual(check(Object.create(Object.getPrototypeOf(real))), false);
    assert.strictEqual(check(new Proxy(real, {})), false);
    assert.strictEqual(check(Object.setPrototypeOf(real, null)), true);
  }
});

test('inspect shows hidden state and leaves it alone', () => {
  const entries = new Map([
    [1, 2],
    [3, 4],
  ]).entries();
  entries.next();
  assert.strictEqual(inspect(entries), '[Map Entries] { [ 3, 4 ] }');
  assert.deepStrictEqual([...entries], [[3, 4]]);
  assert.strictEqual(inspect(Promise.resolve([1])), 'Promise { [ 1 ] }');
  assert.strictEqual(inspect(new Proxy({ a: 1 }, { ownKeys: assert.fail })), '{ a: 1 }');
  assert.strictEqual(inspect(new Proxy([], {}), { showProxy: true }), 'Proxy [ [], {} ]');
  assert.strictEqual(
    inspect(Object.assign(new Int8Array(1), { a: 1 })),
    'Int8Array(1) [ 0, a: 1 ]',
  );
});

test('inspect quotes and escapes only what needs it', () => {
  assert.strictEqual(
    inspect({ a_1: 'é', '1a': "it's", $: '\n\ud800😀' }),
    `{ a_1: 'é', '1a': "it's", '$': '\\n\\ud800😀' }`,
  );
  assert.strictEqual(inspect(/a/, { colors: true }), '\x1b[31m/a/\x1b[39m');
  assert.strictEqual(util.format('%s %d%%', new URL('a:b'), '5', [1]), 'a:b 5% [ 1 ]');
});

test('promisify and callbackify undo each other', async () => {
  const trip = (action) => util.promisify(util.callbackify(action));
  assert.strictEqual(await trip(async (a, b) => a + b)(1, 2), 3);
  await assert.rejects(trip(() => Promise.reject(0))(), {
    code: 'ERR_FALSY_VALUE_REJECTION',
    reason: 0,
  });
});

test('a wrapper passes for the function that it wraps', async () => {
  const add = Object.assign((a, b) => a + b, { extra: 1 });
  const facts = ({ name, length, extra }) => ({ name, length, extra });
  assert.deepStrictEqual(facts(util.promisify(add)), facts(add));
  assert.deepStrictEqual(facts(util.callbackify(add)), {
    name: 'Callbackified',
    length: 3,
    extra: 1,
  });
  const promised = util.promisify(() => assert.fail('at once'));
  assert.strictEqual(util.promisify(promised), promised);
  await assert.rejects(promised(), { message: 'at once' });

  const Old = util.deprecate(URL, 'Use URL.', 'OLD_URL');
  process.noDeprecation = true;
  assert.ok(new Old('a:b') instanceof URL && new URL('a:b') instanceof Old && Old.canParse('a:b'));
  process.noDeprecation = false;
});

test('styleText resumes the outer style after an inner one', () => {
  const style = (format, text) => util.styleText(format, text, { validateStream: false });
  const text = style('red', `a${style('blue', 'b')}c`);
  assert.strictEqual(text, '\x1b[31ma\x1b[34mb\x1b[31mc\x1b[39m');
  assert.strictEqual(util.stripVTControlCharacters(text), 'abc');
});

test('parseArgs reads groups, values, negations and defaults', () => {
  const options = {
    verbose: { type: 'boolean', short: 'v', multiple: true },
    file: { type: 'string', short: 'f' },
    color: { type: 'boolean', default: true },
    mode: { type: 'string', default: 'fast' },
  };
  const args = ['-vvfx', '--no-color', 'a', '--', '-b'];
  const { values, positionals } = util.parseArgs({
    args,
    options,
    allowPositionals: true,
    allowNegative: true,
  });
  assert.deepStrictEqual(
    { ...values },
    { verbose: [true, true], file: 'x', color: false, mode: 'fast' },
  );
  assert.deepStrictEqual(positionals, ['a', '-b']);
  assert.throws(() => util.parseArgs({ args: ['-f', '-v'], options }), /ambiguous/);
  assert.throws(() => util.parseArgs({ args: ['--x'], options }), {
    code: 'ERR_PARSE_ARGS_UNKNOWN_OPTION',
  });
});

test('parseEnv knows quotes and comments', () => {
  const text = '# no=1\nexport A = b # c\nD="e\\n#f"\nG=\'h\ni=j\'\nEMPTY=\nstray\n';
  assert.deepStrictEqual(
    { ...util.parseEnv(text) },
    { A: 'b', D: 'e\n#f', G: 'h\ni=j', EMPTY: '' },
  );
});

test('a MIME type is normalized', () => {
  assert.strictEqual(
    String(new util.MIMEType(' Text/HTML ;A="b;\\"";a=2;c;d=e ')),
    'text/html;a="b;\\"";d=e',
  );
  assert.throws(() => new util.MIMEType('text'), { code: 'ERR_INVALID_MIME_SYNTAX' });
});

test('diff, call sites and system errors', function named() {
  assert.deepStrictEqual(util.diff('abc', 'axc'), [
    [0, 'a'],
    [1, 'b'],
    [-1, 'x'],
    [0, 'c'],
  ]);
  const [{ functionName, scriptName }] = util.getCallSites(1);
  assert.deepStrictEqual([functionName, scriptName], ['named', __filename]);
  assert.strictEqual(util.getSystemErrorName(-2), 'ENOENT');
});

test('deprecated calls warn, once each', async () => {
  const codes = [];
  process.on('warning', ({ code }) => codes.push(code));
  for (let i = 0; i < 2; i++) {
    Buffer(1);
    require('zlib').Gzip().close();
  }
  await new Promise(setImmediate);
  assert.deepStrictEqual(codes, ['DEP0005', 'DEP0184']);
});
