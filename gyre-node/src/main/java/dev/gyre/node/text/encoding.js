'use strict';

const { defineInterface, hiddenState, showFields } = require('../web/interface');

const codecs = binding('text');
const errors = () => require('../errors/errors');
const kinds = () => require('../reflect/kind');

const UTF8 = 'utf-8';

/** @type {import('../web/interface').HiddenState<string>} */
const encoders = hiddenState('TextEncoder');

class TextEncoder {
  constructor() {
    encoders.attach(this, UTF8);
  }

  get encoding() {
    return encoders.of(this);
  }

  encode(input = '') {
    encoders.of(this);
    return new Uint8Array(codecs.encode(`${input}`.toWellFormed()));
  }

  /**
   * @param {string} source
   * @param {Uint8Array} destination
   */
  encodeInto(source, destination) {
    encoders.of(this);
    if (typeof source !== 'string') throw errors().invalidArgType('src', 'string', source);
    if (kinds().typedArrayName(destination) !== 'Uint8Array') {
      throw errors().invalidArgType('dest', 'Uint8Array', destination);
    }
    const [read, written] = codecs.encodeInto(source.toWellFormed(), destination);
    return { read, written };
  }

  /** @param {number} depth */
  [Symbol.for('nodejs.util.inspect.custom')](depth) {
    const encoding = encoders.of(this);
    return depth < 0 ? this : { encoding };
  }
}
defineInterface(TextEncoder);

/**
 * @typedef {object} Decoding
 * @property {string} encoding
 * @property {boolean} fatal
 * @property {boolean} ignoreBOM
 * @property {Token<'Decoder'>} decoder
 * @property {boolean} started whether the stream has given text, after which U+FEFF is no BOM
 */

/** @type {import('../web/interface').HiddenState<Decoding>} */
const decodings = hiddenState('TextDecoder');

/** @param {unknown} options */
function validateOptions(options) {
  if (options !== null && Object(options) !== options) {
    throw errors().invalidArgType('options', 'object', options);
  }
}

/** @param {unknown} input */
function validateBytes(input) {
  if (ArrayBuffer.isView(input) || kinds().kindOf(input).endsWith('ArrayBuffer')) return;
  const message =
    'The "input" argument must be an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView.';
  throw errors().coded(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

class TextDecoder {
  /** @param {{ fatal?: boolean, ignoreBOM?: boolean } | null} [options] */
  constructor(label = 'utf-8', options = {}) {
    const given = `${label}`;
    validateOptions(options);
    const encoding =
      given === 'utf-8' || given === 'utf8'
        ? UTF8
        : require('./encoding-labels').findEncoding(given);
    if (encoding === undefined) {
      throw errors().coded(
        RangeError,
        'ERR_ENCODING_NOT_SUPPORTED',
        `The "${given}" encoding is not supported`,
      );
    }
    const fatal = Boolean(options?.fatal);
    const decoder = codecs.newDecoder(encoding, fatal);
    const ignoreBOM = Boolean(options?.ignoreBOM);
    decodings.attach(this, { encoding, fatal, ignoreBOM, decoder, started: false });
  }

  /**
   * @param {ArrayBufferView | ArrayBufferLike} [input]
   * @param {{ stream?: boolean } | null} [options]
   */
  decode(input = new Uint8Array(), options = null) {
    const state = decodings.of(this);
    validateBytes(input);
    validateOptions(options);
    const last = !options?.stream;
    const text = codecs.decode(state.decoder, input, last);
    const { started, encoding } = state;
    state.started = !last && text !== undefined && (started || text !== '');
    if (text === undefined) {
      const message = `The encoded data was not valid for encoding ${encoding}`;
      throw errors().coded(TypeError, 'ERR_ENCODING_INVALID_ENCODED_DATA', message);
    }
    const hasBOM = !started && text[0] === '\ufeff' && encoding.startsWith('utf');
    return hasBOM && !state.ignoreBOM ? text.slice(1) : text;
  }

  get encoding() {
    return decodings.of(this).encoding;
  }

  get fatal() {
    return decodings.of(this).fatal;
  }

  get ignoreBOM() {
    return decodings.of(this).ignoreBOM;
  }
}
defineInterface(TextDecoder);
showFields(TextDecoder, (decoder) => {
  const { encoding, fatal, ignoreBOM } = decodings.of(decoder);
  return { encoding, fatal, ignoreBOM };
});

/**
 * Returns a decoder's options, and how far it has come in a stream.
 * @param {TextDecoder} textDecoder
 */
function progressOf(textDecoder) {
  const { decoder, ...state } = decodings.of(textDecoder);
  if (state.encoding !== UTF8) return { ...state, started: undefined };
  return { ...state, unfinished: new Uint8Array(codecs.unfinished(decoder)).join() };
}

module.exports = { TextDecoder, TextEncoder, progressOf };
