'use strict';
const assert = require('assert');
const querystring = require('querystring');
const url = require('url');
const { test } = require('../harness');

process.noDeprecation = true;

test('URLs are normalized', () => {
  const cases = [
    ['http://a.example:80', 'http://a.example/'],
    ['HTTP://A.example/x/%2e%2E/y z?é#é', 'http://a.example/y%20z?%C3%A9#%C3%A9'],
    ['http://0x7f.1/', 'http://127.0.0.1/'],
    ['http://010.0.0.1/', 'http://8.0.0.1/'],
    ['http://[0:0::1]:81/', 'http://[::1]:81/'],
    ['https://bücher.example', 'https://xn--bcher-kva.example/'],
    ['mailto:a@b', 'mailto:a@b'],
  ];
  for (const [input, href] of cases) assert.strictEqual(new URL(input).href, href);
  assert.strictEqual(new URL('../c', 'http://u@h/a/b/').href, 'http://u@h/a/c');
  for (const input of ['/a', 'http://h:65536', 'http://1.2.3.256', 'http://a.1', 'http://a b']) {
    assert.throws(() => new URL(input), { code: 'ERR_INVALID_URL', input });
  }
});

test('the shortcut for normal URLs agrees with the full parser', () => {
  const pieces = [
    'a',
    'z-',
    '0',
    '08',
    '255',
    '.',
    '..',
    '/',
    '//',
    ':',
    ':80',
    '?',
    '#',
    '%2e',
    '%',
    '@',
    "'",
    'xn--',
    'c:',
    '0x',
  ];
  let seed = 1;
  const pick = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
  for (let i = 0; i < 1500; i++) {
    const start = pick(['http://', 'wss://h', 'http://1.2.3.', 'http://h/', 'file:///', '/']);
    const input = start + Array.from({ length: 1 + (i % 5) }, () => pick(pieces)).join('');
    // The leading space is ignored, but only by the full parser.
    const [quick, full] = [input, ` ${input}`].map((text) => URL.parse(text, 'http://b:1/c?d'));
    assert.deepStrictEqual([quick?.href, quick?.pathname], [full?.href, full?.pathname], input);
  }
});

test('a URL and its searchParams follow each other', () => {
  const link = new URL('http://h/?b=1&a=%zz+%C3');
  const params = link.searchParams;
  assert.strictEqual(params.get('a'), '%zz \ufffd');
  params.set('a', "~ '");
  params.sort();
  assert.strictEqual(link.href, 'http://h/?a=%7E+%27&b=1');
  link.search = 'c=2';
  assert.deepStrictEqual([...params], [['c', '2']]);
  params.delete('c');
  assert.strictEqual(link.href, 'http://h/');
});

test('a path survives the trip through a file URL', () => {
  const path = '/a b/é#?%\\\n/';
  assert.strictEqual(url.pathToFileURL(path).href, 'file:///a%20b/%C3%A9%23%3F%25%5C%0A/');
  assert.strictEqual(url.fileURLToPath(url.pathToFileURL(path)), path);
  assert.throws(() => url.fileURLToPath('file:///a%2Fb'), { code: 'ERR_INVALID_FILE_URL_PATH' });
  assert.throws(() => url.fileURLToPath('file://h/a'), { code: 'ERR_INVALID_FILE_URL_HOST' });
});

test('the legacy API parses, formats and resolves', () => {
  const { auth, host, hostname, path, query, hash } = url.parse(
    'HTTP://u%40:p@[::1]:8\\a b?x=1&x=2#h',
    true,
  );
  assert.deepStrictEqual(
    [auth, host, hostname, path, query.x, hash],
    ['u@:p', '[::1]:8', '::1', '/a%20b?x=1&x=2', ['1', '2'], '#h'],
  );
  assert.strictEqual(url.parse('//a/b').pathname, '//a/b');
  assert.strictEqual(
    url.format({ protocol: 'http', hostname: 'h', pathname: 'a?', query: { b: 1 } }),
    'http://h/a%3F?b=1',
  );
  assert.strictEqual(url.resolve('http://h/a/b?c', '../../d'), 'http://h/d');
  assert.strictEqual(url.resolve('a/b', '../../c'), '../c');
  assert.throws(() => url.parse('http://a\u2100b'), { code: 'ERR_INVALID_URL' });
});

test('querystring reads what it writes', () => {
  const fields = { 'a b': ['1', 'é&'], ['__proto__']: '' };
  assert.strictEqual(querystring.stringify(fields), 'a%20b=1&a%20b=%C3%A9%26&__proto__=');
  assert.deepStrictEqual({ ...querystring.parse(querystring.stringify(fields)) }, fields);
  assert.deepStrictEqual(
    { ...querystring.parse('a:1;b:%;c', ';', ':', { maxKeys: 2 }) },
    { a: '1', b: '%' },
  );
});

test('an object URL names a Blob until it is revoked', async () => {
  const { resolveObjectURL } = require('buffer');
  const name = URL.createObjectURL(new Blob(['text'], { type: 'text/plain' }));
  assert.strictEqual(await resolveObjectURL(name).text(), 'text');
  URL.revokeObjectURL(name);
  assert.strictEqual(resolveObjectURL(name), undefined);
});
