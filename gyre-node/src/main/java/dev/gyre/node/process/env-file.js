'use strict';

const { parseEnv } = require('../util/parse-env');

/** @param {FsPath} path */
const readEnvFile = (path) =>
  parseEnv(
    require('../fs/fs')
      .readFileSync(path, 'utf8')
      .replace(/^\ufeff/, ''),
  );

/** @param {FsPath} [path] */
function loadEnvFile(path = '.env') {
  for (const [name, value] of Object.entries(readEnvFile(path))) process.env[name] ??= value;
}

module.exports = { loadEnvFile, readEnvFile };
