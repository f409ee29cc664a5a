// Uses what most scripts do, so that a worker has loaded it before the first of them comes.
const assert = require('node:assert');
const fs = require('node:fs');
const http = require('node:http');
const { setTimeout: sleep } = require('node:timers/promises');

async function main() {
  await sleep(1);
  const text = await fs.promises.readFile(__filename, 'utf8');
  console.log({ words: text.match(/\w+/g).length, list: [1, 2] }, new Error('shown'));
  assert.equal(text.length > 0, true);
  fs.createReadStream(__filename).resume();
}

const server = http.createServer((request, response) => response.end('hello'));
server.listen(0, () =>
  http.get({ port: server.address().port }, (response) =>
    response.resume().on('end', () => server.close()),
  ),
);
fs.readFile(__filename, () => setImmediate(main));
process.nextTick(() => console.log('tick'));
