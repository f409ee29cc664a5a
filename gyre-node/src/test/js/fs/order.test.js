'use strict';
// How many turns of the loop, and how many promise jobs, each call takes.
const assert = require('assert');
const fs = require('fs');
const { make, test } = require('./scratch');

// Only virtual time makes the pool finish every call within one turn.
const isVirtual = new Date().toISOString().startsWith('2025-01-01T00:0');

/** Returns the number of poll phases that pass before `start` calls back. */
function polls(start) {
  return new Promise((resolve) => {
    let count = 1;
    const spin = () => {
      count++;
      next = setImmediate(spin);
    };
    let next;
    setTimeout(() => {
      next = setImmediate(spin);
      start(() => {
        clearImmediate(next);
        resolve(count);
      });
    });
  });
}

const TURNS = [
  [1, (done) => fs.stat('a', done)],
  [4, (done) => fs.readFile('a', done)],
  [1, (done) => fs.readFile('missing', done)],
  [6, (done) => fs.readFile('large', done)],
  [3, (done) => fs.writeFile('b', 'x', done)],
  [4, (done) => fs.writeFile('b', 'x', { flush: true }, done)],
  [3, (done) => fs.truncate('b', done)],
  [3, (done) => fs.rm('b', done)],
  [4, (done) => fs.promises.readFile('a').then(done)],
  [2, (done) => fs.promises.writeFile('b', '').then(done)],
  [4, (done) => fs.createReadStream('a').resume().on('close', done)],
  [3, (done) => fs.createWriteStream('b').end('x').on('close', done)],
];

test('each system call takes a turn of the loop', async () => {
  make('a');
  fs.writeFileSync('large', Buffer.alloc(1_200_000));
  for (const [expected, start] of TURNS) {
    const taken = await polls(start);
    assert.ok(isVirtual ? taken === expected : taken >= expected, `${start} took ${taken}`);
  }
});

/** Returns the number of promise jobs between the last I/O callback and the caller. */
async function jobs(start) {
  let count = Infinity;
  const tally = () => ++count < 40 && queueMicrotask(tally);
  const onSettling = () => {
    if (count < 40) return;
    count = 0;
    queueMicrotask(tally);
  };
  await new Promise((resolve) => setImmediate(resolve));
  const pending = start();
  const stop = watchSettling(onSettling);
  const taken = await pending.then(
    () => count,
    () => count,
  );
  stop();
  return taken;
}

let listener;
const { withResolvers } = Promise;

/** Calls back just before a promise is settled: by a hook in Node, and by its resolvers in Gyre. */
function watchSettling(callback) {
  if (process.title !== 'gyre') return require('v8').promiseHooks.onSettled(callback);
  listener = callback;
  return () => (listener = undefined);
}

Promise.withResolvers = () => {
  const { promise, resolve, reject } = withResolvers.call(Promise);
  const telling = (settle) => (value) => {
    listener?.();
    settle(value);
  };
  return { promise, resolve: telling(resolve), reject: telling(reject) };
};

test('promises settle as many jobs after their I/O as in Node', async () => {
  make('a');
  const { promises } = fs;
  const handle = await promises.open('a', 'r+');
  const table = [
    [3, () => promises.stat('a')],
    [5, () => promises.stat('missing')],
    [10, () => promises.readFile('a')],
    [6, () => promises.readFile('missing')],
    [12, () => promises.readFile('.')],
    [10, () => promises.writeFile('b', 'x')],
    [11, () => promises.appendFile('b', 'x')],
    [10, () => promises.truncate('b')],
    [3, () => promises.readdir('.')],
    [5, () => promises.readdir('.', { withFileTypes: true })],
    [4, () => promises.readdir('.', { recursive: true })],
    [2, () => promises.rm('b')],
    [4, () => handle.read(Buffer.alloc(1))],
    [4, () => handle.stat()],
    [5, () => handle.readFile()],
    [6, () => handle.writeFile('x')],
    [6, () => handle.close()],
  ];
  for (const [expected, start] of table)
    assert.strictEqual(await jobs(start), expected, `${start}`);
});
