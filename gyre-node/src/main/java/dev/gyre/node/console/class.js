'use strict';
// console.Console: a console on streams of the program's choice.

const { coded } = require('../errors/errors');
const validate = require('../errors/validate');
const { streamHasColors } = require('./colors');
const { METHODS, createConsole, exposeStreams, isConsole } = require('./core');

/** @typedef {globalThis.console.ConsoleConstructorOptions} Options */

/** @type {WeakMap<object, Record<string, AnyFunction>>} */
const methodsOf = new WeakMap();
const ignore = () => {};

/**
 * @param {any} stream
 * @param {string} name
 * @param {Partial<Options>} options
 * @returns {import('./core').Sink}
 */
function toSink(stream, name, { ignoreErrors = true, colorMode = 'auto' }) {
  if (typeof stream?.write !== 'function') {
    const message = `Console expects a writable stream instance for ${name}`;
    throw coded(TypeError, 'ERR_CONSOLE_WRITABLE_STREAM', message);
  }
  /** @param {unknown} error */
  const silence = (error) => {
    if (error && stream.listenerCount('error') === 0) stream.once('error', ignore);
  };
  return {
    write(text) {
      if (!ignoreErrors) return void stream.write(text);
      try {
        stream.write(text, silence);
      } catch (error) {
        // A stack overflow is the program's own fault, and not the stream's.
        if (error instanceof RangeError) throw error;
      }
    },
    hasColors: () => (colorMode === 'auto' ? streamHasColors(stream) : colorMode),
    stream: () => stream,
    redirect: (other) => void (stream = other),
  };
}

/**
 * A function rather than a class, because Node's works without `new`.
 * @this {any}
 * @param {any[]} args options, or else stdout, stderr and ignoreErrors
 * @returns {unknown}
 */
function Console(...args) {
  if (new.target === undefined) return Reflect.construct(Console, args);
  const [stdout, stderr, ignoreErrors] = args;
  /** @type {Options} */
  const options = !stdout || stdout.write ? { stdout, stderr, ignoreErrors } : stdout;
  const out = toSink(options.stdout, 'stdout', options);
  const err = toSink(options.stderr ?? options.stdout, 'stderr', options);
  const { colorMode = 'auto', groupIndentation = 2, inspectOptions = {} } = options;
  validate.validateOneOf(colorMode, 'colorMode', ['auto', true, false]);
  validate.validateInteger(groupIndentation, 'groupIndentation', 0, 1000);
  validate.validateObject(inspectOptions, 'options.inspectOptions');
  if (options.colorMode !== undefined && 'colors' in inspectOptions) {
    const message =
      'Option "options.inspectOptions.color" cannot be used in combination with option "colorMode"';
    throw coded(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
  }

  methodsOf.set(
    this,
    createConsole(out, err, {
      groupIndentation,
      inspectOptions: /** @type {object} */ (inspectOptions),
    }),
  );
  for (const name of METHODS) {
    const bound = Reflect.get(this, name).bind(this);
    Reflect.set(this, name, Object.defineProperty(bound, 'name', { value: name }));
  }
  return exposeStreams(this, out, err);
}

for (const name of METHODS) {
  Object.assign(Console.prototype, {
    /** @param {unknown[]} args */
    [name](...args) {
      methodsOf.get(this)?.[name](...args);
    },
  });
}
Object.defineProperty(Console, Symbol.hasInstance, {
  /** @param {any} value */
  value(value) {
    const isGlobal = this === Console && value?.[isConsole] === true;
    return isGlobal || Function.prototype[Symbol.hasInstance].call(this, value);
  },
});

module.exports = { Console, toSink };
