'use strict';

const { validateBoolean, validateNumber, validateObject } = require('../errors/validate');

/**
 * Returns the calls under way, from the one that called `above`.
 * @param {number} limit
 * @param {Function} above
 * @returns {NodeJS.CallSite[]}
 */
function capture(limit, above) {
  const { prepareStackTrace, stackTraceLimit } = Error;
  try {
    Error.prepareStackTrace = (_, sites) => sites;
    Error.stackTraceLimit = limit;
    const holder = { stack: [] };
    Error.captureStackTrace(holder, above);
    return holder.stack;
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  }
}

/**
 * Set once source maps have been on.
 * @type {{ of?: (file: string, line: number | null, column: number | null) => { url: string, line: number, column: number } | undefined }}
 */
const origins = {};

/** @type {Map<string, string>} */
const scriptIds = new Map();

/** @param {NodeJS.CallSite} site */
function describe(site) {
  const scriptName = site.getFileName() ?? '';
  if (!scriptIds.has(scriptName)) scriptIds.set(scriptName, String(scriptIds.size + 1));
  return {
    __proto__: null,
    functionName: site.getFunctionName() ?? '',
    scriptId: scriptIds.get(scriptName),
    scriptName,
    lineNumber: site.getLineNumber(),
    columnNumber: site.getColumnNumber(),
    column: site.getColumnNumber(),
  };
}

/**
 * @param {number | { sourceMap?: boolean }} [frameCount]
 * @param {{ sourceMap?: boolean }} [options]
 */
function getCallSites(frameCount = 10, options = undefined) {
  if (typeof frameCount === 'object' && options === undefined)
    [frameCount, options] = [10, frameCount];
  if (options !== undefined) validateObject(options, 'options');
  if (options?.sourceMap !== undefined) validateBoolean(options.sourceMap, 'options.sourceMap');
  validateNumber(frameCount, 'frameCount', 1, 200);
  const sites = capture(Math.trunc(Number(frameCount)), getCallSites).map(describe);
  return (options?.sourceMap ?? process.sourceMapsEnabled) ? sites.map(original) : sites;
}

/** @param {ReturnType<typeof describe>} site */
function original(site) {
  const origin = origins.of?.(site.scriptName, site.lineNumber, site.columnNumber);
  if (origin === undefined) return site;
  const { url: scriptName, line: lineNumber, column } = origin;
  return Object.assign(site, { scriptName, lineNumber, column, columnNumber: column });
}

/** Looking at the stack is slow, so it is given up after so many uses by packages. */
const MOST_LOOKS = 100;

/** @type {Map<string, number>} */
const looks = new Map();

/**
 * Warns of a deprecation if the program itself uses it: a package is not the user's to fix.
 * @param {string} message
 * @param {string} code
 */
function warnOwnCode(message, code) {
  const count = looks.get(code) ?? 0;
  if (count >= MOST_LOOKS) return;
  looks.set(code, count + 1);
  const sites = capture(20, warnOwnCode);
  // Inside a program's Error.prepareStackTrace, a stack is only ever text.
  const caller = (Array.isArray(sites) ? sites : [])
    .map((site) => site.getFileName())
    .find((file) => file && !/^node:(?!npm\/)/.test(file));
  const isPackage = /[/\\]node_modules[/\\]|^node:npm\//.test(caller ?? '');
  if (isPackage && !binding('process').flags['pending-deprecation']) return;
  looks.set(code, MOST_LOOKS);
  require('../process/process').emitWarning(message, 'DeprecationWarning', code);
}

module.exports = { getCallSites, origins, warnOwnCode };
