'use strict';
const assert = require('node:assert');
const querystring = require('node:querystring');
const url = require('node:url');
const { test } = require('../harness');

process.noDeprecation = true;

/** The parts that are not null, less those that repeat the others. */
function partsOf(...given) {
  const parts = Object.entries(url.parse(...given));
  const repeats = ['href', 'path', 'query'];
  return Object.fromEntries(parts.filter(([key, part]) => part !== null && !repeats.includes(key)));
}

test('url.parse takes every part of a whole URL', () => {
  assert.deepStrictEqual(partsOf(' HTTP://a%20b:c@Bücher.test:81\\x y?q=<#h\n'), {
    protocol: 'http:',
    slashes: true,
    auth: 'a b:c',
    host: 'xn--bcher-kva.test:81',
    port: '81',
    hostname: 'xn--bcher-kva.test',
    hash: '#h',
    search: '?q=%3C',
    pathname: '/x%20y',
  });
  assert.strictEqual(url.parse('http://[::1]:80').href, 'http://[::1]:80/');
  assert.strictEqual(url.parse('http://[::1]:80').hostname, '::1');
});

test('url.parse finds a host without a protocol only if asked, or after a user', () => {
  assert.deepStrictEqual(partsOf('//a/<b>'), { pathname: '//a/<b>' });
  assert.strictEqual(partsOf('//a/b', false, true).host, 'a');
  assert.strictEqual(partsOf('//me@a/b').host, 'a');
  assert.deepStrictEqual(partsOf('javascript:f("//a")'), {
    protocol: 'javascript:',
    pathname: 'f("//a")',
  });
});

test('url.parse refuses a name that becomes another in ASCII', () => {
  const input = 'http://a\u2100b/';
  assert.throws(() => url.parse(input), { name: 'TypeError', code: 'ERR_INVALID_URL', input });
  assert.throws(() => url.parse('http://%zz@a/'), URIError);
});

test('a query has no prototype, and gathers the values of a repeated key', () => {
  const parsed = querystring.parse('a=1&&b&a=t+%C3%A9&__proto__=x&0=%');
  assert.strictEqual(Object.getPrototypeOf(parsed), null);
  assert.deepStrictEqual(Object.entries(parsed), [
    ['0', '%'],
    ['a', ['1', 't é']],
    ['b', ''],
    ['__proto__', 'x'],
  ]);
  assert.strictEqual(parsed.a.push('more'), 3);
});

test("a query is read with the program's own signs, limit and decoder", () => {
  const options = { maxKeys: 3, decodeURIComponent: (text) => text.toUpperCase() };
  const parsed = querystring.parse('a:=b+c;;;;d:=e;;f:=g', ';;', ':=', options);
  assert.deepStrictEqual({ ...parsed }, { A: 'B%20C', D: 'E' });
});

test('a query is written with its lists, and half a character is refused', () => {
  const fields = { 'a b': ['é', 1n], none: [], blank: null, kept: "!'()*~" };
  assert.strictEqual(querystring.stringify(fields), "a%20b=%C3%A9&a%20b=1&blank=&kept=!'()*~");
  assert.strictEqual(querystring.escape('\ud83d\ude00'), '%F0%9F%98%80');
  assert.throws(() => querystring.escape('a\ud83d'), { code: 'ERR_INVALID_URI' });
});
