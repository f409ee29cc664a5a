'use strict';
// Streams 1 GiB one way, and prints the seconds and the largest resident size.

const assert = require('node:assert');
const { spawn } = require('node:child_process');
const { randomBytes } = require('node:crypto');
const { once } = require('node:events');
const http = require('node:http');
const path = require('node:path');
const { Readable } = require('node:stream');
const { pipeline } = require('node:stream/promises');
const tls = require('node:tls');
const zlib = require('node:zlib');

const [way, mebibytes = '1024'] = process.argv.slice(2);
const SIZE = Number(mebibytes) * 2 ** 20;
const piece = Buffer.alloc(64 * 1024, randomBytes(1024));

function* pieces() {
  for (let sent = 0; sent < SIZE; sent += piece.length) yield piece;
}

const source = () => Readable.from(pieces(), { objectMode: false });

/** @param {AsyncIterable<Uint8Array>} chunks */
async function count(chunks) {
  let total = 0;
  for await (const chunk of chunks) total += chunk.length;
  return total;
}

/** @param {import('node:net').Server} server */
async function portOf(server) {
  await once(server.unref().listen(0, '127.0.0.1'), 'listening');
  return Object(server.address()).port;
}

/** @type {Record<string, () => Promise<number>>} */
const WAYS = {
  async fetch() {
    const port = await portOf(http.createServer((_, res) => pipeline(source(), res)));
    return count(Object((await fetch(`http://127.0.0.1:${port}`)).body));
  },
  async TLS() {
    const { issue } = require(path.join(__dirname, '../../gyre-node/src/test/js/tls/certificates'));
    const { key, cert } = issue('localhost', null, { names: ['127.0.0.1'] });
    const port = await portOf(tls.createServer({ key, cert }, (peer) => pipeline(source(), peer)));
    return count(tls.connect({ host: '127.0.0.1', port, ca: cert }));
  },
  async pipe() {
    const child = spawn('cat');
    source().pipe(child.stdin);
    return count(child.stdout);
  },
  Brotli() {
    const params = { [zlib.constants.BROTLI_PARAM_QUALITY]: 1 };
    return pipeline(
      source(),
      zlib.createBrotliCompress({ params }),
      zlib.createBrotliDecompress(),
      count,
    );
  },
};

async function main() {
  const began = performance.now();
  assert.strictEqual(await WAYS[way](), SIZE);
  const seconds = (performance.now() - began) / 1000;
  console.log(JSON.stringify({ seconds, megabytes: process.resourceUsage().maxRSS / 1024 }));
}

void main();
