'use strict';
// The errors of finding a module.

const { coded, invalidArgType, invalidArgValue } = require('../errors/errors');

/**
 * Throws what the resolver in Java found wrong.
 * @param {'Error' | 'TypeError'} type
 * @param {string} code
 * @param {string} message
 * @param {[string, unknown][]} properties
 */
function raise(type, code, message, properties) {
  const error = code.startsWith('ERR_')
    ? coded({ Error, TypeError }[type], code, message)
    : Object.assign(new Error(message), { code });
  throw Object.defineProperties(
    error,
    Object.getOwnPropertyDescriptors(Object.fromEntries(properties)),
  );
}

/** @type {Set<string>} */
const said = new Set();

/** @type {(code: string, message: string) => void} */
function deprecated(code, message) {
  if (!said.has(message)) process.emitWarning(message, 'DeprecationWarning', code);
  said.add(message);
}

/** @param {{ parent?: unknown }} module */
function deprecateParent(module) {
  let { parent } = module;
  const message =
    'module.parent is deprecated due to accuracy issues. Please use require.main to find program ' +
    'entry point instead.';
  // Gyre's own files read it too.
  const warn = () => {
    const [, , caller] = require('../util/call-sites').getCallSites(3);
    if (!caller?.scriptName.startsWith('node:')) deprecated('DEP0144', message);
  };
  Object.defineProperty(module, 'parent', {
    get: () => (warn(), parent),
    set(value) {
      warn();
      parent = value;
    },
  });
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

/**
 * Returns the syntax error of a file that must be CommonJS, with a warning if it was meant not to be.
 * @param {unknown} error
 * @param {string} file
 */
function inCommonJs(error, file) {
  const isModuleSyntax = /^Cannot use '?import|^Unexpected token 'export'/;
  if (error instanceof SyntaxError && isModuleSyntax.test(error.message)) {
    const warning = new Error(
      `Failed to load the ES module: ${file}. Make sure to set "type": "module" in the nearest ` +
        'package.json file or use the .mjs extension.',
    );
    // The error will most likely end the program before another tick.
    process.emit('warning', Object.assign(warning, { name: 'Warning' }));
  }
  return error;
}

/** @type {(file: string, parent?: string | null) => void} */
function traceRequire(file, parent) {
  const isAll = binding('process').flags['trace-require-module'] === 'all';
  if (!isAll && parent?.includes('/node_modules/')) return;
  process.emitWarning(
    `CommonJS module ${parent} is loading ES Module ${file} using require().\n` +
      'Support for loading ES Module in require() is an experimental feature and might change at any time',
    'ExperimentalWarning',
  );
}

module.exports = {
  deprecated,
  deprecateParent,
  inCommonJs,
  invalidId,
  notFound,
  raise,
  traceRequire,
  unknownBuiltin,
};
