'use strict';

const fs = require('node:fs');
const { relative, resolve } = require('node:path');
const { clearTimeout, setTimeout } = require('node:timers');
const { runApart } = require('./files');

/** Editors save in several steps. */
const QUIET_MILLIS = 200;

/**
 * Runs all the files, and again whenever source in the working directory or beside one of them
 * changes, until aborted. When the only change is new test files, only they run.
 * @param {InstanceType<typeof import('./root').Root>} root
 * @param {() => string[]} find the test files
 * @param {Parameters<typeof runApart>[2]} options
 */
async function watch(root, find, options) {
  const { signal } = options;
  /** @type {Set<string>} */
  const changed = new Set();
  const { journal, settings } = root.run;
  /** @type {PromiseWithResolvers<unknown>} */
  let change = Promise.withResolvers();
  /** @type {NodeJS.Timeout | undefined} */
  let timer;
  /** @type {(folder: string, recursive: boolean) => import('node:fs').FSWatcher} */
  const watchIn = (folder, recursive) =>
    fs.watch(folder, { recursive }, (_, name) => {
      if (!name || !/\.([cm]?[jt]s|json)$/.test(name)) return;
      changed.add(resolve(folder, name));
      clearTimeout(timer);
      timer = setTimeout(() => change.resolve(name), QUIET_MILLIS);
    });
  const folders = new Set(find().map((file) => resolve(settings.cwd, file, '..')));
  const outside = [...folders].filter(
    (folder) => relative(settings.cwd, folder).startsWith('..') && fs.existsSync(folder),
  );
  const watchers = [watchIn(settings.cwd, true), ...outside.map((each) => watchIn(each, false))];
  if (signal) require('node:events').addAbortListener(signal, () => change.resolve(undefined));
  /** @type {Set<string>} */
  let known = new Set();
  while (!signal?.aborted) {
    const files = find();
    const added = files.filter((file) => !known.has(file));
    const paths = new Set(added.map((file) => resolve(settings.cwd, file)));
    const isOnlyAdded = added.length > 0 && changed.isSubsetOf(paths);
    known = new Set(files);
    changed.clear();
    root.begin();
    await runApart(root, isOnlyAdded ? added : files, options);
    root.clock();
    journal.sumUp(root, false);
    journal.emit('test:watch:drained');
    await change.promise;
    change = Promise.withResolvers();
    if (signal?.aborted) break;
    journal.startOver();
    journal.emit('test:watch:restarted');
  }
  clearTimeout(timer);
  for (const watcher of watchers) watcher.close();
}

module.exports = { watch };
