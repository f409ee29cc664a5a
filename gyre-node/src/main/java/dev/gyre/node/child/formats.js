'use strict';
// The two ways in which Node puts messages on a channel. A reader takes the bytes as they come, and
// returns the messages that they complete.

const { Buffer } = require('../buffer/buffer');

/**
 * @typedef {object} Format
 * @property {(message: unknown) => string | Buffer} encode
 * @property {() => (bytes: Buffer) => unknown[]} newReader
 */

const NEWLINE = 10;
const LENGTH_SIZE = 4;
const VIEW = 0;
const OTHER = 1;

// A program may replace these, as test doubles do.
const { parse, stringify } = JSON;

/**
 * A line of JSON for each.
 * @type {Format}
 */
const json = {
  encode: (message) => `${stringify(message)}\n`,
  newReader() {
    /** @type {Buffer[]} */
    let begun = [];
    return (bytes) => {
      const end = bytes.lastIndexOf(NEWLINE);
      begun.push(end < 0 ? bytes : bytes.subarray(0, end));
      if (end < 0) return [];
      const text = (begun.length === 1 ? begun[0] : Buffer.concat(begun)).toString();
      begun = end + 1 < bytes.length ? [bytes.subarray(end + 1)] : [];
      return text.split('\n').map((line) => parse(line));
    };
  },
};

/**
 * V8's serialization of each, after its length. A number before a host object says what it is.
 * @returns {Format}
 */
function advanced() {
  const { DefaultDeserializer, DefaultSerializer } = /** @type {any} */ (require('node:v8'));

  class Writer extends DefaultSerializer {
    /** @param {object} object */
    _writeHostObject(object) {
      const isView = ArrayBuffer.isView(object);
      this.writeUint32(isView ? VIEW : OTHER);
      return isView ? super._writeHostObject(object) : this.writeValue({ ...object });
    }
  }

  class Reader extends DefaultDeserializer {
    _readHostObject() {
      return this.readUint32() === VIEW ? super._readHostObject() : this.readValue();
    }
  }

  /** @param {Buffer} bytes */
  function decode(bytes) {
    const reader = Reflect.construct(Reader, [bytes]);
    reader.readHeader();
    return reader.readValue();
  }

  return {
    encode(message) {
      const writer = new Writer();
      writer.writeRawBytes(Buffer.alloc(LENGTH_SIZE));
      writer.writeHeader();
      writer.writeValue(message);
      const bytes = writer.releaseBuffer();
      bytes.writeUInt32BE(bytes.length - LENGTH_SIZE);
      return bytes;
    },
    newReader() {
      /** @type {Buffer[]} */
      let pieces = [];
      let [held, wanted] = [0, LENGTH_SIZE];
      return (bytes) => {
        pieces.push(bytes);
        held += bytes.length;
        const messages = [];
        while (held >= wanted) {
          const all = pieces.length === 1 ? pieces[0] : Buffer.concat(pieces);
          const end = LENGTH_SIZE + all.readUInt32BE(0);
          const isWhole = end <= held;
          if (isWhole) messages.push(decode(all.subarray(LENGTH_SIZE, end)));
          pieces = [isWhole ? all.subarray(end) : all];
          [held, wanted] = [pieces[0].length, isWhole ? LENGTH_SIZE : end];
        }
        return messages;
      };
    },
  };
}

/** @type {Format | undefined} */
let made;

/** @param {string | undefined} name */
exports.formatNamed = (name) => (name === 'advanced' ? (made ??= advanced()) : json);
