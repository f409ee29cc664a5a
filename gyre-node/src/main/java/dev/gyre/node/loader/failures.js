'use strict';
// The errors of finding a module.

const { coded, invalidArgType, invalidArgValue } = require('../errors/errors');

/**
 * Throws what the resolver in Java found wrong.
 * @param {'Error' | 'TypeError'} type
 * @param {string} code
 * @param {string} message
 * @param {object} properties
 */
function raise(type, code, message, properties) {
  if (code.startsWith('ERR_')) throw coded({ Error, TypeError }[type], code, message, properties);
  throw Object.assign(new Error(message), { code }, properties);
}

/**
 * @param {string} request
 * @param {import('./commonjs').Module | null} [parent]
 */
function notFound(request, parent) {
  const requireStack = [];
  for (let asker = parent; asker; asker = asker.parent)
    requireStack.push(asker.filename ?? asker.id);
  const askers = parent ? `\nRequire stack:\n- ${requireStack.join('\n- ')}` : '';
  const error = new Error(`Cannot find module '${request}'${askers}`);
  return Object.assign(error, { code: 'MODULE_NOT_FOUND', requireStack });
}

/** @param {string} name */
const unknownBuiltin = (name) =>
  coded(Error, 'ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${name}`);

/** @param {unknown} id */
const invalidId = (id) =>
  id === ''
    ? invalidArgValue('id', id, 'must be a non-empty string')
    : invalidArgType('id', 'string', id);

module.exports = { invalidId, notFound, raise, unknownBuiltin };
