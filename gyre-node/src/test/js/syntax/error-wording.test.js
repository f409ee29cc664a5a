'use strict';
const assert = require('assert');
const fs = require('fs');
const { test } = require('../harness');

const AsyncFunction = (async () => {}).constructor;

/** Runs a line of the table, in which these names stand for these values. */
async function attempt(line) {
  const names = {
    o: { none: null, n: 1, f() {}, g: () => ({ y: {} }) },
    u: undefined,
    n: 5,
    k: 'key',
    sym: Symbol('s'),
    // Some messages quote its source.
    f: (0, eval)('()=>{}'),
  };
  const [, kind, code] = /^(?:(async|script): )?(.*)/.exec(line);
  if (kind === 'script') return (0, eval)(code);
  const compiled = (kind === 'async' ? AsyncFunction : Function)(...Object.keys(names), code);
  return compiled(...Object.values(names));
}

const escaped = (text) => JSON.stringify(text).slice(1, -1).replaceAll('\\"', '"');

test("the engine's errors have V8's words, in the message and in the stack", async () => {
  const lines = fs.readFileSync(`${__dirname}/error-wording.txt`, 'utf8').trimEnd().split('\n');
  const wrong = [];
  for (let at = 0; at < lines.length; at += 2) {
    const error = await attempt(lines[at]).catch((thrown) => thrown);
    const words = String(error);
    if (escaped(words) !== lines[at + 1].trimStart()) {
      wrong.push(`${lines[at]} gave ${words}`);
    } else if (!error.stack.includes(error.message)) wrong.push(`the stack of ${lines[at]}`);
  }
  assert.deepStrictEqual(wrong, []);
});

const READING = "Cannot read properties of undefined (reading 'size')";
const fail = (box) => box.size;

test('an uncaught error and an unhandled rejection have them', async () => {
  const listeners = ['uncaughtException', 'unhandledRejection'].map((name) => {
    const others = process.listeners(name);
    process.removeAllListeners(name);
    return new Promise((resolve) => process.once(name, resolve)).finally(() => {
      for (const other of others) process.on(name, other);
    });
  });
  setImmediate(fail);
  Promise.resolve().then(fail);
  for (const error of await Promise.all(listeners)) assert.strictEqual(error.message, READING);
});

test('a module that fails at its top level has them', async () => {
  await assert.rejects(import('data:text/javascript,undefined.size'), { message: READING });
  await assert.rejects(import('data:text/javascript,a; let a'), {
    message: "Cannot access 'a' before initialization",
  });
  await assert.rejects(import('data:text/javascript,require("fs")'), {
    message: 'require is not defined in ES module scope, you can use import instead',
  });
  await assert.rejects(import('data:text/javascript,import * as os from "node:os"; os.EOL = 1'), {
    message: "Cannot assign to read only property 'EOL' of object '[object Module]'",
  });
  await assert.rejects(import('data:text/javascript,export { a }'), {
    message: "Export 'a' is not defined in module",
  });
  await assert.rejects(import('data:text/javascript,let a = ;'), {
    message: "Unexpected token ';'",
  });
});

test('a message that the program changed stays changed', () => {
  const relabel = () => {
    try {
      fail();
    } catch (error) {
      throw Object.assign(error, { message: 'mine' });
    }
  };
  assert.throws(relabel, { message: 'mine' });
});
