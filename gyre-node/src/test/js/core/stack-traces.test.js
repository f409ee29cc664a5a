'use strict';
const assert = require('assert');
const { test } = require('../harness');

function withHook(hook, make) {
  const { prepareStackTrace } = Error;
  Error.prepareStackTrace = hook;
  try {
    return make().stack;
  } finally {
    Error.prepareStackTrace = prepareStackTrace;
  }
}

const fail = () => new RangeError('too far');

test('a hook can hand over to the default prepareStackTrace', () => {
  const original = Error.prepareStackTrace;
  const stack = withHook((error, sites) => `> ${original(error, sites.slice(0, 1))}`, fail);
  assert.match(stack, /^> RangeError: too far\n {4}at fail \(.*:15:\d+\)$/);
});

test('without any, stacks are still formatted', () => {
  assert.match(withHook(undefined, fail), /^RangeError: too far\n {4}at fail /);
});

test('a call site knows where its function begins, and the hash of its file', () => {
  const [site] = withHook((_, sites) => sites, fail);
  assert.deepStrictEqual(
    [site.getEnclosingLineNumber(), site.getEnclosingColumnNumber()],
    [15, 14],
  );
  const source = require('fs').readFileSync(__filename);
  const hash = require('crypto').createHash('sha256').update(source).digest('hex');
  assert.strictEqual(site.getScriptHash(), hash);
});

test("a built-in's error has a stack, and leaves the limit as it was", () => {
  const failures = [
    () => require('fs').readFileSync('/no/such/file'),
    () => Buffer.alloc('many'),
    () => new URL('nowhere'),
  ];
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 25;
  for (const fail of failures) assert.throws(fail, { stack: /stack-traces\.test\.js/ });
  assert.strictEqual(Error.stackTraceLimit, 25);
  Error.stackTraceLimit = limit;
});
