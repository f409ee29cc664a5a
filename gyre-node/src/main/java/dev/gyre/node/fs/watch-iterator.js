'use strict';

const { coded } = require('../errors/errors');
const {
  validateBoolean,
  validateInteger,
  validateObject,
  validateOneOf,
} = require('../errors/validate');
const { toOptions, toPath } = require('./arguments');
const { aborted } = require('./failures');

/**
 * The promise form of fs.watch. Events wait in a queue while the program is busy with one.
 * @param {FsPath} path
 * @param {import('./watch').Options & { maxQueue?: number, overflow?: string }} [options]
 */
async function* watch(path, options = {}) {
  validateObject(options, 'options');
  toPath(path);
  const { persistent = true, maxQueue = 2048, overflow = 'ignore' } = options;
  validateBoolean(persistent, 'options.persistent');
  validateInteger(maxQueue, 'options.maxQueue');
  validateOneOf(overflow, 'options.overflow', ['ignore', 'error']);
  const { signal } = toOptions(options);
  if (signal?.aborted) throw aborted(signal);

  /** @type {object[]} */
  const queue = [];
  /** @type {Error | undefined} */
  let failure;
  /** @type {((value?: unknown) => void) | undefined} */
  let wake;

  const watcher = require('./watch').watch(path, options, (eventType, filename) => {
    if (queue.length < maxQueue) {
      queue.push({ __proto__: null, eventType, filename });
    } else if (overflow === 'error') {
      const message = `fs.watch() queued more than ${maxQueue} events`;
      failure ??= coded(Error, 'ERR_FS_WATCH_QUEUE_OVERFLOW', message);
    } else {
      process.emitWarning('fs.watch maxQueue exceeded');
    }
    wake?.();
  });
  watcher.on('close', () => wake?.());
  watcher.on('error', (/** @type {Error} */ error) => {
    failure ??= error;
    wake?.();
  });

  try {
    while (failure === undefined) {
      if (queue.length > 0) yield queue.shift();
      else if (signal?.aborted) throw aborted(signal);
      else await new Promise((resolve) => (wake = resolve));
    }
    throw failure;
  } finally {
    watcher.close();
  }
}

module.exports = { watch };
