'use strict';

const { invalidArgValue } = require('../errors/errors');
const { validateArray, validateObject, validateString } = require('../errors/validate');
const { failure } = require('./failures');
const { warnExperimental } = require('./warnings');

/** @param {unknown} value */
const isText = (value) => typeof value === 'string' && !value.includes('\0');

/** @type {(file: string, args?: string[], env?: NodeJS.ProcessEnv) => never} */
exports.execve = (file, args = [], env = process.env) => {
  warnExperimental('process.execve');
  validateString(file, 'execPath');
  validateArray(args, 'args');
  const bad = args.findIndex((arg) => !isText(arg));
  if (bad >= 0) {
    throw invalidArgValue(`args[${bad}]`, args[bad], 'must be a string without null bytes');
  }
  validateObject(env, 'env');
  const entries = Object.entries(env);
  if (!entries.flat().every(isText)) {
    const reason = 'must be an object with string keys and values without null bytes';
    throw invalidArgValue('env', env, reason);
  }
  const pairs = entries.map((entry) => entry.join('='));
  const code = binding('child').replace({ file, args, env: pairs, detached: false, stdio: [] });
  throw Object.assign(failure('execve', String(code)), { path: file });
};
