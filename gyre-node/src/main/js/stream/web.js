'use strict';

const { defineLazy } = require('../internal/lazy');

const api = { ...require('../internal/stream/web-classes') };
const codecs = () => require('../internal/stream/web-codecs');

defineLazy(api, {
  TextEncoderStream: () => codecs().TextEncoderStream,
  TextDecoderStream: () => codecs().TextDecoderStream,
  CompressionStream: () => codecs().CompressionStream,
  DecompressionStream: () => codecs().DecompressionStream,
});

module.exports = api;
