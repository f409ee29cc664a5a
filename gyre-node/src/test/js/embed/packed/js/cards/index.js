'use strict';
const assert = require('node:assert');
const fs = require('node:fs');
const path = require('node:path');
const { once } = require('node:events');
const { text } = require('node:stream/consumers');
const { Worker } = require('node:worker_threads');

const CARD = 'Hello, {name}!\n';
const data = path.join(__dirname, 'data');
const card = path.join(data, 'card.txt');

exports.readsItsOwnFiles = async () => {
  assert.equal(fs.readFileSync(card, 'utf8'), CARD);
  assert.equal(await fs.promises.readFile(`${data}/more/../card.txt`, 'utf8'), CARD);
  assert.equal(
    await text(fs.createReadStream(card, { start: 7, highWaterMark: 2 })),
    CARD.slice(7),
  );
  assert.equal((await import('./meta.mjs')).card, CARD);
  assert.equal(fs.statSync(card).size, CARD.length);
  assert.equal(fs.realpathSync.native(`${data}/./card.txt`), card);
  assert.equal(fs.realpathSync(card), card);
  assert.deepEqual(fs.readdirSync(data, { recursive: true }).sort(), [
    'card.txt',
    'more',
    'more/deep.txt',
  ]);
  assert.deepEqual(
    fs.readdirSync(data, { withFileTypes: true }).map((entry) => entry.isDirectory()),
    [false, true],
  );
  assert.deepEqual(fs.globSync('*/*.txt', { cwd: data }), ['more/deep.txt']);
  assert.deepEqual(await once(new Worker(path.join(__dirname, 'meta.mjs')), 'message'), [CARD]);

  assert.equal(fs.existsSync(`${data}/missing`), false);
  assert.throws(() => fs.readFileSync(`${data}/missing`), { code: 'ENOENT' });
  assert.throws(() => fs.readFileSync(data), { code: 'EISDIR' });
  assert.throws(() => fs.readdirSync(card), { code: 'ENOTDIR' });
  assert.throws(() => fs.statSync(`${card}/below`), { code: 'ENOTDIR' });
};

exports.reachesNothingElse = (jar) => {
  const denied = { code: 'ERR_ACCESS_DENIED' };
  assert.throws(() => fs.readFileSync(`${__dirname}/../../secret.txt`), denied);
  assert.throws(() => fs.readdirSync(path.join(__dirname, '../..')), denied);
  assert.throws(() => fs.readFileSync(jar), denied);
  assert.throws(() => fs.writeFileSync(card, ''), denied);
  assert.throws(() => fs.unlinkSync(card), denied);
  assert.throws(() => require('../../secret.txt'), { code: 'MODULE_NOT_FOUND' });
};

exports.usesAGrantedFolder = async (folder) => {
  fs.copyFileSync(card, `${folder}/copy.txt`);
  assert.equal(fs.readFileSync(`${folder}/copy.txt`, 'utf8'), CARD);
  fs.writeFileSync(`${folder}/made.mjs`, 'export default 7');
  assert.equal((await import(`${folder}/made.mjs`)).default, 7);
};
