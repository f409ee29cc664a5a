'use strict';
// The object that becomes the module. Programs change its settings, and replace its functions.

const { flags } = binding('process');

const CIPHERS = `
  TLS_AES_256_GCM_SHA384 TLS_CHACHA20_POLY1305_SHA256 TLS_AES_128_GCM_SHA256
  ECDHE-RSA-AES128-GCM-SHA256 ECDHE-ECDSA-AES128-GCM-SHA256 ECDHE-RSA-AES256-GCM-SHA384
  ECDHE-ECDSA-AES256-GCM-SHA384 DHE-RSA-AES128-GCM-SHA256 ECDHE-RSA-AES128-SHA256
  DHE-RSA-AES128-SHA256 ECDHE-RSA-AES256-SHA384 DHE-RSA-AES256-SHA384 ECDHE-RSA-AES256-SHA256
  DHE-RSA-AES256-SHA256 HIGH !aNULL !eNULL !EXPORT !DES !RC4 !MD5 !PSK !SRP !CAMELLIA`;

const least = ['1.0', '1.1', '1.2', '1.3'].find((each) => flags[`tls-min-v${each}`]) ?? '1.2';

/** @type {Record<string, any>} */
const tls = {
  CLIENT_RENEG_LIMIT: 3,
  CLIENT_RENEG_WINDOW: 600,
  DEFAULT_CIPHERS: flags['tls-cipher-list'] ?? CIPHERS.trim().replace(/\s+/g, ':'),
  DEFAULT_ECDH_CURVE: 'auto',
  DEFAULT_MIN_VERSION: `TLSv${least}`.replace('1.0', '1'),
  DEFAULT_MAX_VERSION: flags['tls-max-v1.2'] && !flags['tls-max-v1.3'] ? 'TLSv1.2' : 'TLSv1.3',
};

module.exports = { tls };
