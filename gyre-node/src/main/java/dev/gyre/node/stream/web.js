'use strict';

const { defineLazy } = require('../lazy/lazy');

const api = { ...require('./web-classes') };
const codecs = () => require('./web-codecs');

defineLazy(api, {
  TextEncoderStream: () => codecs().TextEncoderStream,
  TextDecoderStream: () => codecs().TextDecoderStream,
  CompressionStream: () => codecs().CompressionStream,
  DecompressionStream: () => codecs().DecompressionStream,
});

module.exports = api;
