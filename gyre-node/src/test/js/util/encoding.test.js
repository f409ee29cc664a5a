'use strict';
const assert = require('assert');
const { test } = require('../harness');

const decode = (label, bytes, options) =>
  new TextDecoder(label, options).decode(Uint8Array.from(bytes));

test('a stream may be cut anywhere, and loses only its first BOM', () => {
  const text = '\ufeffaé€😀';
  for (const label of ['utf-8', 'utf-16le']) {
    const decoder = new TextDecoder(label);
    const pieces = [...Buffer.from(`\ufeff${text}`, label)].map((byte) =>
      decoder.decode(Uint8Array.of(byte), { stream: true }),
    );
    assert.strictEqual(pieces.join('') + decoder.decode(), text);
  }
});

test('bad bytes are replaced as the standard says, or refused', () => {
  assert.strictEqual(
    decode('utf-8', [0xed, 0xa0, 0x80, 0xe2, 0x82, 0x41, 0xf0, 0x9f]),
    '\ufffd\ufffd\ufffd\ufffdA\ufffd',
  );
  assert.strictEqual(decode('utf-16le', [0, 0xd8, 0x41, 0, 1]), '\ufffdA\ufffd');
  assert.throws(() => decode('utf-8', [0xc3], { fatal: true }), {
    code: 'ERR_ENCODING_INVALID_ENCODED_DATA',
  });
});

test('labels mean what they mean on the web', () => {
  assert.strictEqual(decode(' Latin1 ', [0x80, 0x81, 0xe9]), '€\x81é');
  assert.strictEqual(decode('sjis', [0x82, 0xa0]), 'あ');
  assert.throws(() => new TextDecoder('utf-32'), { code: 'ERR_ENCODING_NOT_SUPPORTED' });
});

test('the encoder writes whole characters', () => {
  const encoder = new TextEncoder();
  assert.deepStrictEqual([...encoder.encode('\ud800')], [0xef, 0xbf, 0xbd]);
  assert.deepStrictEqual(encoder.encodeInto('é😀', new Uint8Array(5)), { read: 1, written: 2 });
});
