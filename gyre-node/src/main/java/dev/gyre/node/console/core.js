'use strict';
// The console's methods. Each is bound to its console, since programs pass console.log around.

const { defineLazyValues } = require('../lazy/lazy');
const { format } = require('./format');

/**
 * @typedef {import('node:util').InspectOptions} InspectOptions
 *
 * @typedef {object} Sink
 * @property {(text: string) => void} write
 * @property {() => boolean} hasColors
 * @property {() => any} stream
 * @property {(stream: any) => void} redirect
 *
 * @typedef {object} Printer
 * @property {Sink} out
 * @property {string} indent
 * @property {string} step what a group adds to the indent
 * @property {InspectOptions | undefined} options
 * @property {(sink: Sink, text: string) => void} line
 */

const isConsole = Symbol.for('gyre.isConsole');

/**
 * By method, the diagnostics channels that have had a subscriber.
 * @type {Record<string, { publish(args: unknown[]): void } | undefined>}
 */
const channels = {};

const PRINTERS = ['log', 'info', 'debug', 'dirxml', 'warn', 'error'];
const EXTRAS = `dir time timeEnd timeLog trace assert clear count countReset group groupCollapsed \
groupEnd table profile profileEnd timeStamp`;

/**
 * Programs assign _stdout and _stderr to send a console's output elsewhere.
 * @param {object} console
 * @param {Sink} out
 * @param {Sink} err
 */
function exposeStreams(console, out, err) {
  return Object.defineProperties(console, {
    _stdout: { get: () => out.stream(), set: out.redirect, configurable: true },
    _stderr: { get: () => err.stream(), set: err.redirect, configurable: true },
  });
}

/**
 * @param {Sink} out
 * @param {Sink} err
 * @param {{ inspectOptions?: InspectOptions, groupIndentation?: number }} [settings]
 */
function createConsole(out, err, settings = {}) {
  /** @type {Record<string, AnyFunction>} */
  const console = {};
  /** @type {Printer} */
  const printer = {
    out,
    indent: '',
    step: ' '.repeat(settings.groupIndentation ?? 2),
    options: settings.inspectOptions,
    line(sink, text) {
      const { indent } = printer;
      sink.write(indent ? `${indent}${text.replaceAll('\n', `\n${indent}`)}\n` : `${text}\n`);
    },
  };
  for (const name of PRINTERS) {
    const sink = name === 'warn' || name === 'error' ? err : out;
    /** @param {unknown[]} args */
    const method = (...args) => {
      channels[name]?.publish(args);
      printer.line(sink, format(args, sink, printer.options));
    };
    console[name] = Object.defineProperty(method, 'name', { value: name });
  }
  /** @type {Record<string, AnyFunction> | undefined} */
  let extras;
  /** @param {string} name */
  const extra = (name) => (extras ??= require('./extras').createExtras(console, printer))[name];
  defineLazyValues(console, EXTRAS, extra, true);
  exposeStreams(console, out, err);
  return Object.defineProperty(console, isConsole, { value: true });
}

module.exports = {
  METHODS: PRINTERS.concat(EXTRAS.split(' ')),
  channels,
  createConsole,
  exposeStreams,
  isConsole,
};
