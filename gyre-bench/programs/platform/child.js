'use strict';
const assert = require('node:assert');
const { execFileSync, spawn } = require('node:child_process');
const { once } = require('node:events');

const SIZE = 64 << 20;
const ECHO = 'process.on("message", (message) => process.send(message))';

/** @param {string} code */
const startSelf = (code) =>
  spawn(process.execPath, ['-e', code], { stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });

/** @type {import('node:child_process').ChildProcess} */
let echo;

module.exports = {
  async setUp() {
    echo = startSelf(ECHO);
  },
  async tearDown() {
    echo.disconnect();
  },
  'a spawn': async () => assert.deepStrictEqual(await once(spawn('true'), 'close'), [0, null]),
  'a synchronous spawn': async () => assert.strictEqual(`${execFileSync('echo', ['a'])}`, 'a\n'),
  'a spawn of process.execPath': async () =>
    assert.deepStrictEqual(await once(startSelf('0'), 'close'), [0, null]),
  'a message to a child and back': async () => {
    echo.send({ n: 1 });
    assert.strictEqual((await once(echo, 'message'))[0].n, 1);
  },
  "64 MiB through a child's pipe": async () => {
    let total = 0;
    const child = spawn('head', ['-c', `${SIZE}`, '/dev/zero']);
    child.stdout.on('data', (chunk) => (total += chunk.length));
    await once(child, 'close');
    assert.strictEqual(total, SIZE);
  },
};
