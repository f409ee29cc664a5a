'use strict';
// Uses what most programs use, so that the classes behind it go into the JVM's start-up cache.

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { pipeline } = require('stream/promises');

class Counter {
  #limit = 3;
  static label = 'counter';

  async *[Symbol.asyncIterator]() {
    for (let n = 0; n < this.#limit; n++) yield await n;
  }
}

function useTheLanguage() {
  const { a: [first = 0, ...rest] = [], ...others } = JSON.parse('{"a":[1.5,2,3],"b":null}');
  const words = `${first * 2 - (7 % 3) / 4} Two three`.replace(/t(\w+)/gi, '$1').split(/\s+/);
  const sizes = new Map(words.map((word) => [word.toUpperCase(), word.length]));
  const sorted = [...new Set(rest)].sort((x, y) => y - x).filter(Boolean);
  const total = sorted.reduce((sum, n) => sum + Math.max(n, Math.floor(Math.random())), 0);
  console.log('%d', total.toFixed(1), JSON.stringify(others), { sizes, sorted, at: new Date() });
  assert.throws(() => others.b.c, TypeError);
  console.log(new Error(Counter.label), Promise.resolve(1n), Object.entries(others));
}

async function useFiles() {
  const module = path.join(__dirname, 'module.mjs');
  fs.writeFileSync(module, "import { sep } from 'node:path'; export default await sep;");
  await pipeline(fs.createReadStream(module), fs.createWriteStream(`${module}.copy`));
  await new Promise((resolve) => fs.readFile(module, resolve));
  await assert.rejects(fs.promises.stat(`${module}.absent`));
  process.stdout.write(`${(await import(module)).default}\n`);
}

/** Sockets are in memory under virtual time, so no port is opened. */
async function useSockets() {
  const server = require('http').createServer((request, response) => request.pipe(response));
  await require('events').once(server.listen(0), 'listening');
  const { port } = /** @type {import('net').AddressInfo} */ (server.address());
  const response = await fetch(`http://localhost:${port}/`, { method: 'POST', body: '{}' });
  console.log(await response.json());
  server.close();
}

function useLibraries() {
  const crypto = require('crypto');
  const zlib = require('zlib');
  const bytes = zlib.gunzipSync(zlib.gzipSync(crypto.randomUUID()));
  console.log(crypto.createHash('sha256').update(bytes).digest('base64'), require('os').tmpdir());
  console.log(
    structuredClone(new Map([[1, { at: new Date() }]])),
    new URL('https://a.test/?b').host,
  );
  console.log((1234.5).toLocaleString(), 'é'.normalize('NFD').localeCompare('f'), `${new Date()}`);
}

/** @param {{ text: string }[]} rows */
const hotEnough = (rows) => rows.map((row) => ({ text: `${row.text.length}` })).length;

async function main() {
  if (process.argv[2] === 'sockets') return useSockets();
  for (let n = 0; n < 11_000; n++) hotEnough([{ text: 'a' }]);
  useLibraries();
  useTheLanguage();
  for await (const n of new Counter()) process.nextTick(console.log, n, performance.now());
  await Promise.all([1, 2].map((ms) => new Promise((resolve) => setTimeout(resolve, ms))));
  await new Promise((resolve) => setImmediate(resolve)).finally(() => Date.now());
  await useFiles();
}

main();
