'use strict';

const assert = require('node:assert');
const { test } = require('../harness');

test('a pattern matches, and names its groups', () => {
  assert.strictEqual(require('node:url').URLPattern, URLPattern);
  const pattern = new URLPattern('/books/:id(\\d+)', 'https://a.test', { ignoreCase: true });
  assert.strictEqual(pattern.exec('https://a.test/Books/12').pathname.groups.id, '12');
  assert.strictEqual(pattern.test('/books/x', 'https://a.test'), false);
  assert.strictEqual(pattern.exec('not a URL'), null);
  assert.deepStrictEqual([pattern.hostname, pattern.hasRegExpGroups], ['a.test', true]);
  assert.ok(new URLPattern({ pathname: '/a/*' }).test({ pathname: '/a/b' }));
});

test('a bad pattern is refused', () => {
  assert.throws(() => new URLPattern('/relative'), { code: 'ERR_INVALID_URL_PATTERN' });
  assert.throws(() => new URLPattern(1), { code: 'ERR_INVALID_ARG_TYPE' });
});
