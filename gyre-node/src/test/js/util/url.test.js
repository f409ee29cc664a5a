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

test('a host has one written form', () => {
  const forms = {
    '0x7F.1': '127.0.0.1',
    '017700000001.': '127.0.0.1',
    '[0:0:1:0:0:0:2:0]': '[0:0:1::2:0]',
    '[::FFFF:1.2.3.4]': '[::ffff:102:304]',
    '[1:0:2:3:4:5:6:7]': '[1:0:2:3:4:5:6:7]',
    'B%C3%9Ccher.example:80': 'xn--bcher-kva.example',
    'faß.de': 'xn--fa-hia.de',
  };
  for (const [host, form] of Object.entries(forms)) {
    assert.strictEqual(new URL(`http://${host}/`).host, form);
  }
  const bad = [
    '1.2.3.256',
    'a.09',
    '1.2.3.4.5',
    '[1::2::3]',
    '[::1.2.3]',
    'a b',
    'xn--a',
    'a:65536',
  ];
  assert.deepStrictEqual(
    bad.filter((host) => URL.canParse(`http://${host}/`)),
    [],
  );
});

test('a relative URL takes from its base what it lacks', () => {
  const rows = [
    ['../%2E/c d?', 'https://u:p@h:8/a/b/x?q#f', 'https://u:p@h:8/a/c%20d?'],
    ['#g', 'https://h/a?q#f', 'https://h/a?q#g'],
    ['\\\\other\\a', 'https://h/', 'https://other/a'],
    ['https:b', 'https://h/a/', 'https://h/a/b'],
    ['/../x', 'file:///C|/a/b', 'file:///C:/x'],
    ['..//x', 'app:/a/b', 'app:/.//x'],
    ['#top', 'mailto:a@b', 'mailto:a@b#top'],
    ['x', 'mailto:a@b', undefined],
  ];
  for (const [input, base, href] of rows) assert.strictEqual(URL.parse(input, base)?.href, href);
});

test('a setter ignores what is not valid in its place', () => {
  const rows = [
    ['protocol', 'app', 'http://h:443/a'],
    ['protocol', 'HTTPS://x', 'https://h/a'],
    ['host', 'other:81x/b', 'http://other:81/a'],
    ['hostname', 'other:81', 'http://h:443/a'],
    ['port', '99999', 'http://h:443/a'],
    ['pathname', 'b?#', 'http://h:443/b%3F%23'],
    ['username', 'a:b', 'http://a%3Ab@h:443/a'],
  ];
  for (const [part, value, href] of rows) {
    assert.strictEqual(Object.assign(new URL('http://h:443/a'), { [part]: value }).href, href);
  }
});

test('searchParams stay tied to their URL through each way to change it', () => {
  const url = new URL('http://a.example/??x=1');
  const params = url.searchParams;
  assert.deepStrictEqual([...params], [['?x', '1']]);
  params.append('y', '\ud800');
  url.hash = 'top';
  assert.strictEqual(url.href, 'http://a.example/?%3Fx=1&y=%EF%BF%BD#top');
  params.delete('y', '\udc00');
  url.search = 'z=2';
  assert.deepStrictEqual([url.search, [...params]], ['?z=2', [['z', '2']]]);
  params.set('lost', '1');
  url.href = 'http://b.example/?w=3';
  assert.deepStrictEqual([url.searchParams === params, `${params}`], [true, 'w=3']);
  params.delete('w');
  assert.strictEqual(url.href, 'http://b.example/');
});
