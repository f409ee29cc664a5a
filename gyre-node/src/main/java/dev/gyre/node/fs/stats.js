'use strict';

const { S_IFMT } = require('./constants');
const { defineTypeTests } = require('./types');

const TIMES = ['atime', 'mtime', 'ctime', 'birthtime'];
const NANO_FIELDS = TIMES.map((time) => `${time}Ns`);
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
 * Names each field, since a computed name would be the costliest part of a stat.
 * @param {object} target
 * @param {(number | bigint)[]} values
 */
function fillStats(target, values) {
  const stats = /** @type {Fields} */ (target);
  stats.dev = values[0];
  stats.mode = values[1];
  stats.nlink = values[2];
  stats.uid = values[3];
  stats.gid = values[4];
  stats.rdev = values[5];
  stats.blksize = values[6];
  stats.ino = values[7];
  stats.size = values[8];
  stats.blocks = values[9];
  stats.atimeMs = values[10];
  stats.mtimeMs = values[11];
  stats.ctimeMs = values[12];
  stats.birthtimeMs = values[13];
}

/**
 * A plain function, since older packages call it on objects of their own.
 * @this {object}
 * @param {number[]} values
 */
function Stats(...values) {
  require('./outdated').warnOf('DEP0180');
  fillStats(this, values);
}

class BigIntStats {
  /** @param {bigint[]} values with times in nanoseconds */
  constructor(values) {
    const nanos = values.slice(-TIMES.length);
    const millis = nanos.map((time) => time / 1_000_000n);
    fillStats(this, [...values.slice(0, -TIMES.length), ...millis]);
    fill(this, NANO_FIELDS, nanos);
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
  fillStats(stats, values);
  return stats;
}

/** @param {FsFields} values */
const toStatFs = (values) => new StatFs(values);

module.exports = { Stats, toStatFs, toStats };
