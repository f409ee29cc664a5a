'use strict';
// Runs a chain of resolve or load hooks, the last registered first, and holds each to its contract.

const { coded, describeType, invalidArgValue } = require('../errors/errors');
const { validateObject, validateString } = require('../errors/validate');

/**
 * @typedef {'resolve' | 'load'} Step
 * @typedef {{ url?: string, resolve?: AnyFunction, load?: AnyFunction }} Hooks
 */

/** @type {(expected: string, property: string, hook: string, value: unknown) => Error} */
const badProperty = (expected, property, hook, value) =>
  coded(
    TypeError,
    'ERR_INVALID_RETURN_PROPERTY_VALUE',
    `Expected ${expected} to be returned for the "${property}" from the "${hook}" hook but got ${describeType(value)}.`,
  );

/** @param {unknown} source */
const isSource = (source) =>
  typeof source === 'string' ||
  ArrayBuffer.isView(source) ||
  require('node:util/types').isAnyArrayBuffer(source);

/**
 * @param {Step} step
 * @param {string} hook
 * @param {any} result
 * @param {boolean} mayLackSource
 */
function checkResult(step, hook, result, mayLackSource) {
  if (typeof result !== 'object' || result === null) {
    const message = `Expected an object to be returned from the "${hook}" hook but got ${describeType(result)}.`;
    throw coded(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
  }
  const { url, format, source } = result;
  if (format !== undefined && format !== null && typeof format !== 'string') {
    throw badProperty('a string', 'format', hook, format);
  }
  if (step === 'resolve') {
    if (typeof url !== 'string' || !URL.canParse(url))
      throw badProperty('a URL string', 'url', hook, url);
  } else if (!isSource(source) && format !== 'builtin' && format !== 'addon') {
    if (mayLackSource && (source ?? null) === null && format !== 'module') return;
    throw badProperty('a string, an ArrayBuffer, or a TypedArray', 'source', hook, source);
  }
}

/**
 * @param {Step} step
 * @param {string} caller
 * @param {unknown} subject
 * @param {unknown} context
 */
function checkArguments(step, caller, subject, context) {
  const name = `${caller} ${step === 'resolve' ? 'specifier' : 'url'}`;
  validateString(subject, name);
  if (step === 'load' && !URL.canParse(`${subject}`)) {
    throw invalidArgValue(name, subject, 'should be a URL string');
  }
  if (context) validateObject(context, `${caller} context`);
}

/** @param {string} hook */
function incomplete(hook) {
  const message =
    `"${hook}" did not call the next hook in its chain and did not explicitly signal a short ` +
    "circuit. If this is intentional, include `shortCircuit: true` in the hook's return.";
  return coded(Error, 'ERR_LOADER_CHAIN_INCOMPLETE', message);
}

/**
 * Each hook sees one context, into which is merged whatever the hook before it passed on.
 * @param {object} chain
 * @param {Step} chain.step
 * @param {Hooks[]} chain.all in the order of their registration
 * @param {(subject: string, context: any) => any} chain.last the step that no hook has changed
 * @param {boolean} [chain.isAsync]
 * @param {string} subject a specifier or a URL
 * @param {object} context
 * @returns {any}
 */
function runChain({ step, all, last, isAsync = false }, subject, context) {
  const hooks = all.filter((each) => each[step]);
  const nextName = `next${step[0].toUpperCase()}${step.slice(1)}`;
  /** @param {number} i */
  const nameOf = (i) => (hooks[i]?.url ? `${hooks[i].url} '${step}' hook's ${nextName}()` : step);
  let [isComplete, deepest] = [false, hooks.length];

  /** @type {(i: number, subject: string, more?: object) => any} */
  function call(i, subject, more) {
    if (isAsync) checkArguments(step, nameOf(i + 1), subject, more);
    if (more && more !== context) Object.assign(context, more);
    deepest = Math.min(deepest, i);
    if (i < 0) return last(subject, context);
    /** @type {(subject: string, more?: object) => any} */
    const next = (subject, more) => call(i - 1, subject, more);
    /** @type {typeof next} */
    const nextLater = async (subject, more) => next(subject, more);
    const { [step]: hook } = hooks[i];
    const result = hook?.(subject, context, isAsync ? nextLater : next);
    /** @param {any} result */
    const accept = (result) => {
      isComplete ||= deepest < 0 || result?.shortCircuit === true;
      if (!isAsync && deepest >= 0 && !result?.shortCircuit) {
        throw badProperty('true', 'shortCircuit', step, result?.shortCircuit);
      }
      const isOutermost = i === hooks.length - 1;
      const isObject = Object(result) === result;
      if (isOutermost && isObject && !isComplete) throw incomplete(nameOf(deepest));
      if (isOutermost || !isObject) checkResult(step, nameOf(i), result, isAsync || deepest < 0);
      return result;
    };
    return isAsync ? Promise.resolve(result).then(accept) : accept(result);
  }
  return call(hooks.length - 1, subject);
}

module.exports = { runChain };
