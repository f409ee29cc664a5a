'use strict';

const { osName, osArch } = binding('process');

/** @type {Record<string, string | undefined>} */
const NODE_NAMES = { 'Mac OS X': 'darwin', amd64: 'x64', x86_64: 'x64', aarch64: 'arm64' };

module.exports = {
  platform: NODE_NAMES[osName] ?? osName.toLowerCase(),
  arch: NODE_NAMES[osArch] ?? osArch,
};
