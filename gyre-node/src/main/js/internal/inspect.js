'use strict';

const {
  inspect,
  format,
  formatWithOptions,
  stripVTControlCharacters,
} = require('node-inspect-extracted');

module.exports = { inspect, format, formatWithOptions, stripVTControlCharacters };
