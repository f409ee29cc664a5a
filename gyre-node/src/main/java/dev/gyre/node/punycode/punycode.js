'use strict';

require('../util/call-sites').warnOwnCode(
  'The `punycode` module is deprecated. Please use a userland alternative instead.',
  'DEP0040',
);

module.exports = require('punycode');
