'use strict';

const assert = require('assert');
const { Duplex, PassThrough, Readable, Writable, isErrored } = require('stream');
const consumers = require('stream/consumers');
const { finished, pipeline } = require('stream/promises');
const { test } = require('../harness');

test('text survives encoding, compression and the way back', async () => {
  const steps = [
    new TextEncoderStream(),
    new CompressionStream('gzip'),
    new DecompressionStream('gzip'),
    new TextDecoderStream(),
  ];
  const source = ReadableStream.from(['["a\ud83d', '\ude00"]']);
  const result = steps.reduce((stream, step) => stream.pipeThrough(step), source);
  assert.deepStrictEqual(await consumers.json(result), ['a😀']);
});

test('bad compressed data is an error', async () => {
  const source = ReadableStream.from([Buffer.from('plain text')]);
  const inflated = source.pipeThrough(new DecompressionStream('deflate'));
  await assert.rejects(consumers.buffer(inflated), { code: 'Z_DATA_ERROR' });
});

test('streams convert both ways', async () => {
  const written = [];
  await pipeline(
    Readable.fromWeb(Readable.toWeb(Readable.from(['a', 'b'], { objectMode: false }))),
    Duplex.fromWeb(Duplex.toWeb(new PassThrough())),
    Writable.fromWeb(new WritableStream({ write: (chunk) => void written.push(chunk) })),
  );
  assert.strictEqual(Buffer.concat(written).toString(), 'ab');
});

test('a web stream that nobody reads holds its source back, and cancelling destroys it', async () => {
  let produced = 0;
  const source = new Readable({ highWaterMark: 2, objectMode: true });
  source._read = () => source.push(++produced);
  const web = Readable.toWeb(source);
  await new Promise(setImmediate);
  assert.ok(produced > 0 && produced < 8, `${produced} chunks`);
  await web.cancel(new Error('enough'));
  assert.strictEqual(source.errored.message, 'enough');
});

test('finished sees a web stream fail', async () => {
  const failing = new ReadableStream({ pull: (controller) => controller.error(new Error('no')) });
  await assert.rejects(finished(failing), { message: 'no' });
  assert.strictEqual(isErrored(failing), true);
});

test('errors have codes', async () => {
  const stream = new ReadableStream();
  const reader = stream.getReader();
  const locked = { code: 'ERR_INVALID_STATE', message: 'Invalid state: ReadableStream is locked' };
  assert.throws(() => stream.getReader(), locked);
  reader.releaseLock();
  await assert.rejects(reader.read(), { name: 'TypeError', code: 'ERR_INVALID_STATE' });
  assert.throws(() => new ReadableStream({ type: 'odd' }), { code: 'ERR_INVALID_ARG_VALUE' });
  assert.throws(() => stream.getReader.call({}), { code: 'ERR_INVALID_THIS' });
});

test('reading into a Buffer warns of nothing', async () => {
  const { emitWarning } = process;
  const warnings = [];
  process.emitWarning = (warning) => warnings.push(warning);
  const reader = new Blob(['ab']).stream().getReader({ mode: 'byob' });
  const { value } = await reader.read(Buffer.alloc(4));
  process.emitWarning = emitWarning;
  assert.deepStrictEqual([[...value], warnings], [[97, 98], []]);
});
