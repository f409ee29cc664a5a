'use strict';
// A call is written once, as a function whose first argument is a callback, or undefined to be
// synchronous. This gives it the forms that programs see.

const { validateFunction } = require('../errors/validate');

/**
 * Takes the callback to be the first function that follows the required arguments.
 * @param {FsCall<any[], any>} call
 * @param {number} required
 * @param {string} [name] what an error calls the callback
 * @param {AnyFunction} [checkFirst] checks the arguments that Node faults before a missing callback
 */
function withCallback(call, required, name = 'cb', checkFirst = undefined) {
  return (/** @type {any[]} */ ...args) => {
    let at = required;
    while (at < args.length - 1 && typeof args[at] !== 'function') at++;
    const callback = args[at];
    if (typeof callback !== 'function') checkFirst?.(...args);
    validateFunction(callback, name);
    args.length = at;
    call(callback, ...args);
  };
}

/**
 * Returns the callback form and the synchronous form of each call, by their public names.
 * @param {Record<string, [call: FsCall<any[], any>, required: number, checkFirst?: AnyFunction]>} calls
 */
function bothForms(calls) {
  /** @type {Record<string, AnyFunction>} */
  const forms = {};
  for (const name of Object.keys(calls)) {
    const [call, required, checkFirst] = calls[name];
    forms[name] = withCallback(call, required, 'cb', checkFirst);
    forms[`${name}Sync`] = (...args) => call(undefined, ...args);
  }
  return forms;
}

/**
 * Makes a call, and converts its result in either form.
 * @template Raw, Result
 * @template {unknown[]} Args
 * @param {FsDone<Result>} done
 * @param {(raw: Raw) => Result} convert
 * @param {FsCall<Args, Raw>} call
 * @param {Args} args
 * @returns {Result} nothing, if there is a callback
 */
function converting(done, convert, call, ...args) {
  if (done === undefined) return convert(call(undefined, ...args));
  call((error, raw) => (error ? fail(done, error) : done(null, convert(raw))), ...args);
  return /** @type {Result} */ (undefined);
}

/**
 * Gives a callback an error as its only argument.
 * @param {FsCallback<any>} callback
 * @param {unknown} error
 */
const fail = (callback, error) => /** @type {(error: unknown) => void} */ (callback)(error);

/** @param {Error} error */
function rejectFromHere(error) {
  // The error was made with no JavaScript on the stack. Here, the functions that await it are.
  Error.captureStackTrace(error, rejectFromHere);
  return Promise.reject(error);
}

/**
 * Makes a call for a promise, which settles as many jobs after the I/O as Node's does. Bad
 * arguments throw at once.
 * @template Result
 * @template {unknown[]} Args
 * @param {FsCall<Args, Result>} call
 * @param {Args} args
 * @returns {Promise<Result>}
 */
function request(call, ...args) {
  return promised(call, ...args).then(undefined, rejectFromHere);
}

/**
 * Makes a call for a promise that its callback settles directly.
 * @template Result
 * @template {unknown[]} Args
 * @param {FsCall<Args, Result>} call
 * @param {Args} args
 * @returns {Promise<Result>}
 */
function promised(call, ...args) {
  const { promise, resolve, reject } = Promise.withResolvers();
  call((error, value) => (error ? reject(error) : resolve(value)), ...args);
  return promise;
}

module.exports = { bothForms, converting, fail, promised, request, withCallback };
