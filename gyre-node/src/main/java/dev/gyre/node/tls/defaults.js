'use strict';
// The object that becomes the module. Programs change its settings, and replace its functions.

const { defaultCoreCipherList } = require('../crypto/constants');

const { flags } = binding('process');

const least = ['1.0', '1.1', '1.2', '1.3'].find((each) => flags[`tls-min-v${each}`]) ?? '1.2';

/** @type {Record<string, any>} */
const tls = {
  CLIENT_RENEG_LIMIT: 3,
  CLIENT_RENEG_WINDOW: 600,
  DEFAULT_CIPHERS: flags['tls-cipher-list'] ?? defaultCoreCipherList,
  DEFAULT_ECDH_CURVE: 'auto',
  DEFAULT_MIN_VERSION: `TLSv${least}`.replace('1.0', '1'),
  DEFAULT_MAX_VERSION: flags['tls-max-v1.2'] && !flags['tls-max-v1.3'] ? 'TLSv1.2' : 'TLSv1.3',
};

module.exports = { tls };
