'use strict';

const { AbortError, coded, describeType } = require('../errors/errors');

/** @type {(code: string, message: string) => Error} */
const make = (code, message) => coded(Error, `ERR_${code}`, message);

module.exports = {
  /** @param {AbortSignal} [signal] */
  aborted: (signal) => new AbortError(undefined, signal && { cause: signal.reason }),
  /** @param {string} method */
  afterDestroy: (method) =>
    make('STREAM_DESTROYED', `Cannot call ${method} after a stream was destroyed`),
  calledTwice: () => make('MULTIPLE_CALLBACK', 'Callback called multiple times'),
  cannotPipe: () => make('STREAM_CANNOT_PIPE', 'Cannot pipe, not readable'),
  endAfterFinish: () =>
    make('STREAM_ALREADY_FINISHED', 'Cannot call end after a stream was finished'),
  /** @param {string} method */
  missing: (method) => make('METHOD_NOT_IMPLEMENTED', `The ${method} method is not implemented`),
  nullValue: () =>
    coded(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream'),
  pipeToClosed: () => make('STREAM_UNABLE_TO_PIPE', 'Cannot pipe to a closed or destroyed stream'),
  prematureClose: () => make('STREAM_PREMATURE_CLOSE', 'Premature close'),
  pushAfterEnd: () => make('STREAM_PUSH_AFTER_EOF', 'stream.push() after EOF'),
  unshiftAfterEnd: () => make('STREAM_UNSHIFT_AFTER_END_EVENT', 'stream.unshift() after end event'),
  writeAfterEnd: () => make('STREAM_WRITE_AFTER_END', 'write after end'),

  /** @type {(expected: string, name: string, value: unknown) => Error} */
  wrongResult(expected, name, value) {
    const got = describeType(value);
    const message = `Expected ${expected} to be returned from the "${name}" function but got ${got}.`;
    return coded(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
  },

  /**
   * Returns one error for two, either of which may be absent.
   * @type {(extra: any, main: any) => unknown}
   */
  both(extra, main) {
    if (!extra || !main || extra === main) return extra || main;
    if (Array.isArray(main.errors)) return (main.errors.push(extra), main);
    return Object.assign(new AggregateError([main, extra], main.message), { code: main.code });
  },
};
