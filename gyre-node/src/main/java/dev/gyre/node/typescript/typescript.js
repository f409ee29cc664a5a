'use strict';
// Where TypeScript may be stripped, and how a failure is reported.

const { coded, invalidArgValue } = require('../errors/errors');
const { validateBoolean, validateObject, validateString } = require('../errors/validate');

/**
 * @param {Refusal} refusal
 * @param {string} code
 * @param {string} name
 */
function toError({ message, pos, end = pos + 1, isUnsupported }, code, name) {
  const error = coded(
    SyntaxError,
    `ERR_${isUnsupported ? 'UNSUPPORTED' : 'INVALID'}_TYPESCRIPT_SYNTAX`,
    message.replace(/ \(\d+:\d+\)$/, ''),
  );
  const lines = code.slice(0, pos).split('\n');
  const [before, [after]] = [lines.at(-1) ?? '', code.slice(pos).split(/\r?\n/, 1)];
  const mark = '^'.repeat(Math.max(1, Math.min(end - pos, after.length)));
  const excerpt = `${name}:${lines.length}\n${before}${after}\n${before.replace(/[^\t]/g, ' ')}${mark}`;
  error.stack = `${excerpt}\n\n${error.stack}`;
  return error;
}

/** @type {(code: string, name: string, compile: (code: string) => string) => string} */
function reporting(code, name, compile) {
  try {
    return compile(code);
  } catch (error) {
    const isRefusal = error instanceof SyntaxError && 'pos' in error;
    throw isRefusal ? toError(/** @type {Refusal} */ (error), code, name) : error;
  }
}

/** Leaves everything at the line and the column that it had. @param {string} code */
const blank = (code) =>
  binding('typescript').strip(code, () => require('./blank').blankTypes(code));

/** Compiles only the files that need it, so that the others keep their columns. @param {string} code */
function blankOrTransform(code) {
  try {
    return blank(code);
  } catch (error) {
    if (!Object(error).isUnsupported) throw error;
    return require('./transform').transform(code);
  }
}

/**
 * Returns JavaScript, in the way that the flags ask for.
 * @param {string} code
 * @param {string} name for an error
 */
function strip(code, name) {
  if (!binding('process').flags['experimental-transform-types'])
    return reporting(code, name, blank);
  require('../process/warnings').warnExperimental('Transform Types');
  return reporting(code, name, blankOrTransform);
}

/**
 * @param {string} code
 * @param {string} name a path or a URL
 */
function stripModule(code, name) {
  if (name.includes('/node_modules/')) {
    const message = `Stripping types is currently unsupported for files under node_modules, for "${name}"`;
    throw coded(Error, 'ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING', message);
  }
  return strip(code, name);
}

/**
 * @param {string} code
 * @param {{ mode?: string, sourceMap?: boolean, sourceUrl?: string }} [options]
 */
function stripTypeScriptTypes(code, options = {}) {
  require('../process/warnings').warnExperimental('stripTypeScriptTypes');
  validateString(code, 'code');
  validateObject(options, 'options');
  const { mode = 'strip', sourceMap = false, sourceUrl = '' } = options;
  if (mode !== 'strip' && mode !== 'transform') {
    throw invalidArgValue('options.mode', mode, "must be one of: 'strip', 'transform'");
  }
  validateBoolean(sourceMap, 'options.sourceMap');
  validateString(sourceUrl, 'options.sourceUrl');
  if (sourceMap && mode === 'strip')
    throw invalidArgValue('options.sourceMap', true, 'must be one of: false, undefined');
  const transform = () => require('./transform').transform(code, sourceMap ? sourceUrl : undefined);
  const text = reporting(code, sourceUrl, mode === 'strip' ? blank : transform);
  return sourceUrl && !sourceMap ? `${text}\n\n//# sourceURL=${sourceUrl}` : text;
}

module.exports = { strip, stripModule, stripTypeScriptTypes };
