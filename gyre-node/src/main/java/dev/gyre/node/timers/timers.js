'use strict';

const { defineLazy } = require('../lazy/lazy');
const { Immediate } = require('./immediate');
const { Timeout } = require('./timeout');
const { validateFunction } = require('../errors/validate');

/**
 * @param {AnyFunction} callback
 * @param {unknown} [delay]
 * @param {unknown[]} args
 */
function setTimeout(callback, delay, ...args) {
  if (typeof callback !== 'function') validateFunction(callback, 'callback');
  return new Timeout(callback, delay, args.length > 0 ? args : undefined, false);
}

/**
 * @param {AnyFunction} callback
 * @param {unknown} [period]
 * @param {unknown[]} args
 */
function setInterval(callback, period, ...args) {
  if (typeof callback !== 'function') validateFunction(callback, 'callback');
  return new Timeout(callback, period, args.length > 0 ? args : undefined, true);
}

/**
 * @param {AnyFunction} callback
 * @param {unknown[]} args
 */
function setImmediate(callback, ...args) {
  if (typeof callback !== 'function') validateFunction(callback, 'callback');
  return new Immediate(callback, args);
}

/** @param {unknown} timer */
function clearTimeout(timer) {
  Timeout.clear(timer);
}

/** @param {unknown} timer */
function clearInterval(timer) {
  Timeout.clear(timer);
}

/** @param {unknown} immediate */
function clearImmediate(immediate) {
  Immediate.clear(immediate);
}

/** @returns {typeof import('./promises')} */
const promises = () => require('./promises');

const promisified = Symbol.for('nodejs.util.promisify.custom');
Object.defineProperty(setTimeout, promisified, { get: () => promises().setTimeout });
Object.defineProperty(setImmediate, promisified, { get: () => promises().setImmediate });

module.exports = {
  setTimeout,
  clearTimeout,
  setImmediate,
  clearImmediate,
  setInterval,
  clearInterval,
};
defineLazy(module.exports, { promises });
