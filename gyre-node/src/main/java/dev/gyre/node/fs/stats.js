'use strict';

const { S_IFMT } = require('./constants');
const { defineTypeTests } = require('./types');

const NUMBERS = ['dev', 'mode', 'nlink', 'uid', 'gid', 'rdev', 'blksize', 'ino', 'size', 'blocks'];
const TIMES = ['atime', 'mtime', 'ctime', 'birthtime'];
const FIELDS = [...NUMBERS, ...TIMES.map((time) => `${time}Ms`)];
const BIG_FIELDS = [...FIELDS, ...TIMES.map((time) => `${time}Ns`)];
const DISK_FIELDS = ['type', 'bsize', 'frsize', 'blocks', 'bfree', 'bavail', 'files', 'ffree'];

/** @typedef {Record<string, number | bigint>} Fields */

/**
 * @param {object} target
 * @param {string[]} names
 * @param {(number | bigint)[]} values
 */
function fill(target, names, values) {
  for (let i = 0; i < names.length; i++) /** @type {Fields} */ (target)[names[i]] = values[i];
}

/**
 * A plain function, since older packages call it on objects of their own.
 * @this {object}
 * @param {number[]} values
 */
function Stats(...values) {
  require('./outdated').warnOf('DEP0180');
  fill(this, FIELDS, values);
}

class BigIntStats {
  /** @param {bigint[]} values with times in nanoseconds */
  constructor(values) {
    const nanos = values.slice(NUMBERS.length);
    const millis = nanos.map((time) => time / 1_000_000n);
    fill(this, BIG_FIELDS, values.toSpliced(NUMBERS.length, 0, ...millis));
  }
}

class StatFs {
  /** @param {FsFields} values */
  constructor(values) {
    fill(this, DISK_FIELDS, values);
  }
}

/**
 * Defines a Date that is made when first read.
 * @param {object} prototype
 * @param {string} name
 */
function defineDate(prototype, name) {
  Object.defineProperty(prototype, name, {
    enumerable: true,
    configurable: true,
    get() {
      return (this[name] = new Date(Math.round(Number(this[`${name}Ms`]))));
    },
    set(value) {
      Object.defineProperty(this, name, { value, writable: true });
    },
  });
}

for (const { prototype } of [Stats, BigIntStats]) {
  defineTypeTests(/** @type {Fields} */ (prototype), (stats) => Number(stats.mode) & S_IFMT);
  for (const time of TIMES) defineDate(prototype, time);
}

/**
 * @param {FsFields} values
 * @returns {import('node:fs').Stats} or the same with BigInts
 */
function toStats(values) {
  if (typeof values[0] === 'bigint') return Reflect.construct(BigIntStats, [values]);
  const stats = Object.create(Stats.prototype);
  fill(stats, FIELDS, values);
  return stats;
}

/** @param {FsFields} values */
const toStatFs = (values) => new StatFs(values);

module.exports = { Stats, toStatFs, toStats };
