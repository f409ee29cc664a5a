'use strict';
// Odd calls that Node has an answer for.

const assert = require('assert');
const { AsyncResource } = require('async_hooks');
const { test } = require('../harness');

test('a member of URL refuses another receiver as a private member does', () => {
  assert.throws(() => URL.prototype.toJSON.call({}), /Receiver must be an instance of class URL/);
  assert.throws(() => Reflect.get(URL.prototype, 'host', {}), /Cannot read private member/);
});

test('a tracing channel needs all of its channels', () => {
  assert.throws(() => require('diagnostics_channel').tracingChannel({}), /undefined or null/);
});

test('a search of a Buffer names a wrong receiver', () => {
  assert.throws(() => new Buffer.prototype.indexOf(1), { code: 'ERR_INVALID_ARG_TYPE' });
});

test("a timer's unref leaves the timer alone when it is called on another object", () => {
  const timer = setTimeout(() => {}, 1);
  timer.unref.call({});
  assert.strictEqual(timer.hasRef(), true);
});

test('a bound function has its resource', () => {
  const resource = new AsyncResource('job');
  process.noDeprecation = true;
  assert.strictEqual(resource.bind(() => {}).asyncResource, resource);
});
