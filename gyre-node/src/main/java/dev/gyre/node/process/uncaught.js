'use strict';
// What becomes of a throw or a rejection that the program did not catch.

const { links } = require('../lazy/lazy');
const process = require('./process');
const { write } = require('./output');

const host = binding('process');

const NO_HANDLER = 6;
const LISTENER_THREW = 7;
const EXCERPT_WIDTH = 200;

/**
 * An embedded runtime outlives an error that no listener takes.
 * @type {{ take?: (error: unknown, report: () => string) => void }}
 */
const survivor = {};

/** Set while source maps are on. @type {{ map?: (site: Site) => Site }} */
const places = {};

/** @type {{ callback: ((error: unknown) => void) | null }} */
const capture = { callback: null };

/** @type {(name: string, ...args: unknown[]) => boolean} */
const emit = (name, ...args) => Reflect.apply(process.emit, process, [name, ...args]);

/** @param {Site} site */
function excerpt({ file, line, column, text }) {
  // A minified file can be one line of a megabyte.
  const start = text.length > EXCERPT_WIDTH ? Math.max(0, column - EXCERPT_WIDTH / 2) : 0;
  const shown = text.slice(start, start + EXCERPT_WIDTH).replace(/[^\P{Cc}\t]/gu, '\ufffd');
  const indent = shown.slice(0, column - 1 - start).replace(/[^\t]/g, ' ');
  return `${file}:${line}\n${shown}\n${indent}^\n\n`;
}

/** @param {unknown} error */
function describe(error) {
  if (typeof error === 'string') return error;
  try {
    return require('../inspect/inspect').inspect(error, { customInspect: false, depth: 5 });
  } catch {
    return 'An error was thrown that cannot be printed.';
  }
}

/**
 * @param {unknown} error
 * @param {Site | undefined} thrownSite
 */
function printed(error, thrownSite) {
  const site = thrownSite && (places.map?.(thrownSite) ?? thrownSite);
  const place = site && `${site.file}:${site.line}:${site.column}`;
  const thrownAt = place && host.flags['trace-uncaught'] ? `Thrown at:\n    at ${place}\n` : '';
  const text = describe(error);
  const hasExcerpt = /^.*:\d+\n.*\n\s*\^/.test(text);
  return `${site && !hasExcerpt ? excerpt(site) : ''}${text}\n${thrownAt}`;
}

/** @type {(error: unknown, site: Site | undefined) => void} */
function report(error, site) {
  host.fatal(error);
  write(2, printed(error, site));
}

/**
 * Returns whether a listener took the error.
 * @param {unknown} error
 * @param {boolean} [isRejection]
 */
function offer(error, isRejection) {
  const origin = isRejection ? 'unhandledRejection' : 'uncaughtException';
  emit('uncaughtExceptionMonitor', error, origin);
  const { callback } = capture;
  if (callback === null) return emit('uncaughtException', error, origin);
  callback(error);
  return true;
}

/**
 * Returns only if a listener took the error.
 * @param {unknown} error
 * @param {Site | undefined} site
 * @param {'uncaughtException' | 'unhandledRejection'} origin
 */
function uncaught(error, site, origin) {
  if (typeof process._fatalException !== 'function') host.exit(NO_HANDLER);
  try {
    if (process._fatalException(error, origin === 'unhandledRejection')) return links.unwind?.();
  } catch (thrown) {
    report(thrown, host.siteOfError(thrown));
    host.exit(LISTENER_THREW);
  }
  die(error, site);
}

/**
 * Ends the program with an error that no listener may take.
 * @param {unknown} error
 * @param {Site} [site]
 */
function die(error, site) {
  if (survivor.take) {
    survivor.take(error, () => printed(error, site));
    return links.unwind?.();
  }
  if (!process._exiting) {
    process._exiting = true;
    process.exitCode = 1;
    try {
      emit('exit', 1);
    } catch {
      // The first error is the one to show.
    }
  }
  report(error, site);
  host.exit(Number(process.exitCode ?? 1));
}

/**
 * Treats a rejection as an uncaught exception.
 * @param {unknown} error
 */
function uncaughtRejection(error) {
  uncaught(error, host.siteOfError(error), 'unhandledRejection');
  binding('timers').resumeDrainLater();
}

module.exports = {
  capture,
  describe,
  die,
  emit,
  offer,
  places,
  survivor,
  uncaught,
  uncaughtRejection,
};
