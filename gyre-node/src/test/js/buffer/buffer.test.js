'use strict';

const assert = require('assert');
const { Blob, File, atob, btoa, isUtf8, transcode } = require('buffer');
const { StringDecoder } = require('string_decoder');
const { inspect } = require('util');
const { test } = require('../harness');

const hex = (text) => Buffer.from(text, 'hex');

test('each encoding gives back what it was given', () => {
  const bytes = Buffer.from(Array.from({ length: 256 }, (_, i) => i));
  for (const encoding of ['latin1', 'hex', 'base64', 'BASE64URL', 'ucs-2']) {
    assert.deepStrictEqual(Buffer.from(bytes.toString(encoding), encoding), bytes);
  }
  assert.throws(() => bytes.toString('utf9'), { code: 'ERR_UNKNOWN_ENCODING' });
});

test('malformed text is repaired by the rules of the web', () => {
  assert.deepStrictEqual(Buffer.from('a\ud800'), hex('61efbfbd'));
  assert.strictEqual(Buffer.byteLength('é\ud800😀'), 9);
  assert.strictEqual(hex('eda080').toString(), '\ufffd'.repeat(3));
  assert.strictEqual(hex('f09f9841').toString(), '\ufffdA');
  assert.deepStrictEqual([isUtf8(hex('c3a9')), isUtf8(hex('eda080'))], [true, false]);
});

test('base64 and hex take what they can', () => {
  assert.strictEqual(Buffer.from(' aG\nk*=aGk=', 'base64').toString(), 'hi');
  assert.deepStrictEqual(Buffer.from('-_+/', 'base64'), hex('fbffbf'));
  assert.deepStrictEqual([...hex('0aFFzz01')], [10, 255]);
});

test('write never splits a character', () => {
  assert.strictEqual(Buffer.alloc(5).write('€€'), 3);
  assert.strictEqual(Buffer.alloc(3).write('a😀bcd'), 1);
  assert.strictEqual(Buffer.alloc(5).write('abc', 'utf16le'), 4);
});

test('slices share memory, and copies may overlap', () => {
  const whole = Buffer.from('abcdef');
  whole.slice(-2).fill('!');
  assert.strictEqual(whole.copy(whole, 1, 0, 4), 4);
  assert.strictEqual(`${whole}`, 'aabcd!');
  assert.strictEqual(`${Buffer.alloc(7, 'abc')}`, 'abcabca');
  assert.deepStrictEqual(Buffer.concat([hex('01'), hex('02')], 3), hex('010200'));
});

test('bytes compare as unsigned, and are searched both ways', () => {
  assert.strictEqual(Buffer.compare(hex('80'), hex('7fff')), 1);
  const text = Buffer.from('one, two, one');
  const found = [text.indexOf('one', 1), text.lastIndexOf('one', -4), text.indexOf(0x2c)];
  assert.deepStrictEqual(found, [10, 0, 3]);
  assert.strictEqual(hex('006100006100').indexOf('a', 'utf16le'), 4);
});

test('numbers are written in either order, within their range', () => {
  const bytes = Buffer.alloc(8);
  bytes.writeIntLE(-(2 ** 40) - 2, 1, 6);
  assert.deepStrictEqual(bytes, hex('00fefffffffffe00'));
  assert.strictEqual(bytes.readInt16BE(1), -257);
  bytes.writeDoubleBE(1.5);
  assert.strictEqual(bytes.readBigUInt64BE(), 0x3ff8000000000000n);
  assert.throws(() => bytes.writeUInt8(256), { code: 'ERR_OUT_OF_RANGE' });
  assert.throws(() => bytes.readUInt32LE(5), { code: 'ERR_OUT_OF_RANGE' });
});

test('inspect shows the first bytes and added properties', () => {
  assert.strictEqual(inspect(Object.assign(hex('0aff'), { id: 1 })), '<Buffer 0a ff, id: 1>');
  assert.match(inspect(Buffer.alloc(52)), / 00 \.\.\. 2 more bytes>$/);
});

test('atob forgives spaces and missing padding, and says what else is wrong', () => {
  for (const text of ['YQ==', 'YQ', ' Y\tQ\r\n=\f= ', 'YR']) assert.strictEqual(atob(text), 'a');
  assert.strictEqual(atob(' '), '');
  for (const text of [
    'YQ=',
    'YQ===',
    'Y=Q=',
    'YQ==YQ==',
    '====',
    'Y\vQ',
    'Y-_Q',
    'YQ\u0100\u0141',
  ]) {
    assert.throws(() => atob(text), { name: 'InvalidCharacterError', code: 5 }, text);
  }
  assert.throws(() => atob('YQ?'), { message: 'Invalid character' });
  for (const text of ['YWJjZ', 'Y='])
    assert.throws(() => atob(text), { message: /not correctly encoded/ });
});

test('atob, btoa and transcode', () => {
  assert.strictEqual(atob(btoa('\xff?')), '\xff?');
  assert.throws(() => btoa('€'), { name: 'InvalidCharacterError' });
  assert.throws(() => atob('a'), { name: 'InvalidCharacterError' });
  assert.deepStrictEqual(transcode(Buffer.from('é€'), 'utf8', 'latin1'), hex('e93f'));
});

test('a decoder gives the same text however the bytes are cut', () => {
  for (const encoding of ['utf8', 'utf16le', 'base64']) {
    const bytes = Buffer.from('aé€😀z', encoding === 'base64' ? 'utf8' : encoding);
    for (let size = 1; size <= 5; size++) {
      const decoder = new StringDecoder(encoding);
      const pieces = [];
      for (let at = 0; at < bytes.length; at += size) {
        pieces.push(decoder.write(bytes.subarray(at, at + size)));
      }
      assert.strictEqual(pieces.join('') + decoder.end(), bytes.toString(encoding));
    }
  }
});

test('a blob keeps its own copy of its parts', async () => {
  const part = Buffer.from('cd');
  const file = new File(['ab', part, new Blob(['e'])], 'a.txt', { type: 'Text/Plain' });
  part.fill(0);
  assert.deepStrictEqual([file.name, file.size, file.type], ['a.txt', 5, 'text/plain']);
  assert.strictEqual(await file.slice(1, -1).text(), 'bcd');
  assert.strictEqual(await require('stream/consumers').text(file.stream()), 'abcde');
});

test('a decoder gives out half of a pair that comes with one more byte', () => {
  const decoder = new (require('node:string_decoder').StringDecoder)('utf16le');
  assert.strictEqual(decoder.write(Buffer.from('3dd84d', 'hex')), '\ud83d');
  assert.strictEqual(decoder.write(Buffer.from('dc', 'hex')), '\udc4d');
});

test('what only inherits from ArrayBuffer is not one', () => {
  class Pretender {}
  Object.setPrototypeOf(Pretender.prototype, ArrayBuffer.prototype);
  assert.throws(() => Buffer.from(new Pretender()), { code: 'ERR_INVALID_ARG_TYPE' });
});

test('indexOf finds each piece of a long buffer where a string does', () => {
  const text = Array.from(
    { length: 60 },
    (_, i) => '\x00\x01\x80\xffab'[(i * i) % 6] + (i % 7),
  ).join('');
  const bytes = Buffer.from(text, 'latin1');
  for (const length of [1, 2, 3, 9, 40]) {
    for (let at = 0; at + length <= text.length; at++) {
      for (const piece of [text.slice(at, at + length), `${text.slice(at, at + length)}!`]) {
        assert.strictEqual(bytes.indexOf(piece, at >> 1, 'latin1'), text.indexOf(piece, at >> 1));
      }
    }
  }
});

test('an integer of each size comes back at both ends of its range', () => {
  const bytes = Buffer.alloc(6);
  for (let size = 1; size <= 6; size++) {
    const half = 2 ** (8 * size - 1);
    for (const value of [-half, -1, 1, half - 1]) {
      bytes.writeIntBE(value, 0, size);
      assert.strictEqual(bytes.readIntBE(0, size), value);
      const unsigned = value < 0 ? value + 2 * half : value;
      assert.strictEqual(
        bytes.toString('hex', 0, size),
        unsigned.toString(16).padStart(2 * size, '0'),
      );
      bytes.writeUIntLE(unsigned, 0, size);
      assert.strictEqual(bytes.readUIntLE(0, size), unsigned);
      assert.strictEqual(bytes[0], unsigned % 256);
    }
  }
});
