'use strict';

const assert = require('assert');
const { register } = require('module');
const { MessageChannel, receiveMessageOnPort } = require('worker_threads');
const { test } = require('../harness');
const { plant, says } = require('./tree');

const {
  root,
  require: required,
  load,
} = plant({
  'hooks.mjs': `
    import { isMainThread } from 'node:worker_threads';
    let port;
    export function initialize(data) {
      ({ port } = data);
      port.postMessage({ isMainThread });
    }
    export const resolve = (name, context, next) =>
      name.startsWith('ask:') ? { url: name, shortCircuit: true } : next(name);
    export async function load(url, context, next) {
      if (url === 'ask:wrongly') throw Object.assign(new Error('no'), { code: 'MINE' });
      if (!url.startsWith('ask:')) return next(url);
      port.postMessage(url);
      const word = await new Promise((resolve) => port.once('message', resolve));
      return { format: 'module', source: 'export default "' + word + '"', shortCircuit: true };
    }`,
  'a.mjs': `export const url = import.meta.resolve('ask:x');`,
  'b.cjs': says('b'),
});
const { port1, port2 } = new MessageChannel();

test('initialize has run, in another thread, when register returns', () => {
  register('./hooks.mjs', `file://${root}/`, { data: { port: port2 }, transferList: [port2] });
  assert.deepStrictEqual(receiveMessageOnPort(port1).message, { isMainThread: false });
});

// Node would wait for ever.
if (process.title === 'gyre') {
  test('the program goes on while a hook waits for it', async () => {
    port1.once('message', (url) => port1.postMessage(url.toUpperCase()));
    assert.strictEqual((await load('ask:word')).default, 'ASK:WORD');
  });
}

test('import.meta.resolve waits for the hooks', async () => {
  assert.strictEqual((await load('./a.mjs')).url, 'ask:x');
});

test('errors keep their codes, and CommonJS still loads', async () => {
  await assert.rejects(load('ask:wrongly'), { message: 'no', code: 'MINE' });
  await assert.rejects(load('./gone.mjs'), { code: 'ERR_MODULE_NOT_FOUND' });
  assert.throws(() => register('./gone.mjs', `file://${root}/`), { code: 'ERR_MODULE_NOT_FOUND' });
  assert.strictEqual((await load('./b.cjs')).default, required('./b.cjs'));
  port1.close();
});
