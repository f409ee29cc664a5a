'use strict';

const { clearTimeout, setTimeout } = require('node:timers');

/** Editors save in several steps. */
const QUIET_MILLIS = 200;

/**
 * Runs all the files, and again whenever source in the working directory changes, until aborted.
 * @param {InstanceType<typeof import('./root').Root>} root
 * @param {() => Promise<unknown>} runAll
 * @param {AbortSignal} [signal]
 */
async function watch(root, runAll, signal) {
  const { journal, settings } = root.run;
  /** @type {PromiseWithResolvers<unknown>} */
  let change = Promise.withResolvers();
  /** @type {NodeJS.Timeout | undefined} */
  let timer;
  const watcher = require('node:fs').watch(settings.cwd, { recursive: true }, (_, name) => {
    if (!/\.([cm]?[jt]s|json)$/.test(name ?? '')) return;
    clearTimeout(timer);
    timer = setTimeout(() => change.resolve(name), QUIET_MILLIS);
  });
  if (signal) require('node:events').addAbortListener(signal, () => change.resolve(undefined));
  while (!signal?.aborted) {
    await runAll();
    journal.sumUp(root, false);
    journal.emit('test:watch:drained');
    await change.promise;
    change = Promise.withResolvers();
    if (signal?.aborted) break;
    journal.startOver();
    journal.emit('test:watch:restarted');
  }
  clearTimeout(timer);
  watcher.close();
}

module.exports = { watch };
