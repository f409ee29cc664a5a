'use strict';
// Built-ins make many of their members on first use, which programs must not be able to tell.
const assert = require('assert');
const EventEmitter = require('events');
const fs = require('fs');
const { test } = require('../harness');

test('assigning to an heir leaves the built-in as it was', () => {
  class Heir extends EventEmitter {}
  Heir.setMaxListeners = 1;
  assert.strictEqual(Heir.setMaxListeners, 1);
  assert.strictEqual(typeof EventEmitter.setMaxListeners, 'function');
  const quiet = Object.create(console);
  quiet.table = null;
  assert.deepStrictEqual(Object.keys(quiet), ['table']);
  assert.strictEqual(typeof console.table, 'function');
});

test('a global can be replaced before it was ever read', () => {
  globalThis.CountQueuingStrategy = undefined;
  assert.deepStrictEqual(Object.getOwnPropertyDescriptor(globalThis, 'CountQueuingStrategy'), {
    value: undefined,
    writable: true,
    enumerable: false,
    configurable: true,
  });
});

test('functions have their names and lengths, and stay the same once called', () => {
  const { readFileSync } = fs;
  assert.deepStrictEqual([fs.readFile.name, fs.readFile.length], ['readFile', 3]);
  assert.match(readFileSync(__filename, 'utf8'), /stay the same/);
  assert.strictEqual(fs.readFileSync, readFileSync);
  assert.strictEqual(Buffer.prototype.readUint16BE, Buffer.prototype.readUInt16BE);
});

test('every number method of a Buffer reads what its twin wrote', () => {
  const writers = Object.keys(Buffer.prototype).filter((name) => /^write.*(8|[LB]E)$/.test(name));
  assert.strictEqual(writers.length, 31);
  for (const name of writers) {
    const buffer = Buffer.alloc(8);
    const value = name.includes('Big') ? 7n : 7;
    buffer[name](value, 0, 3);
    assert.strictEqual(buffer[name.replace('write', 'read')](0, 3), value, name);
  }
});

test('a file stream can be made with new', () => {
  const stream = new fs.createReadStream(__filename);
  assert.ok(stream instanceof fs.ReadStream);
  stream.destroy();
});
