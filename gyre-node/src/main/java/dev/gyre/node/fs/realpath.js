'use strict';
// fs.realpath drops ".." before it follows links, and takes a turn for each name in the path.
// fs.realpath.native and the promise form are the one system call.

const { dirname, resolve } = require('../path/path');
const { encodeName, toOptions, toPath } = require('./arguments');
const { S_IFIFO, S_IFLNK, S_IFMT, S_IFSOCK } = require('./constants');
const { bothForms, converting } = require('./forms');
const { run, step } = require('./plans');

const system = binding('fs/paths');

/** @type {FsCall<[]>} */
const tick = (done) => done && process.nextTick(done, null);

/**
 * @param {string} start
 * @param {FsEncoding} encoding
 * @returns {import('./plans').Plan<string | Buffer>}
 */
function* followLinks(start, encoding) {
  /** @type {Set<string>} */
  const plain = new Set();
  let path = start;
  let end = 0;
  for (yield* step(tick); end < path.length - 1; yield* step(tick)) {
    end = `${path}/`.indexOf('/', end + 1);
    const head = path.slice(0, end);
    if (plain.has(head)) continue;
    let mode;
    try {
      mode = Number((yield* step(system.lstat, head, false, false))?.[1]);
    } catch (error) {
      // A grant for a folder says nothing of the folders above it.
      if (Object(error).code !== 'ERR_ACCESS_DENIED') throw error;
      return encodeName(yield* step(system.realpath, path), encoding);
    }
    if ((mode & S_IFMT) !== S_IFLNK) {
      plain.add(head);
      continue;
    }
    // This is what reports a link that is broken or leads in a circle.
    const type = Number((yield* step(system.stat, head, false, false))?.[1]) & S_IFMT;
    path = resolve(dirname(head), yield* step(system.readlink, head), `.${path.slice(end)}`);
    // The link of a descriptor leads to such a name as "pipe:[7]", which is in no folder.
    if ((type === S_IFIFO || type === S_IFSOCK) && /:\[\d+]$/.test(path)) break;
    end = 0;
  }
  return encodeName(path, encoding);
}

/** @type {FsCall<[path: FsPath, options?: FsGivenOptions], string | Buffer>} */
function realpath(done, given, options) {
  const { encoding } = toOptions(options);
  const isPath =
    ArrayBuffer.isView(given) || (typeof given === 'object' && given !== null && 'href' in given);
  return run(done, followLinks(resolve(toPath(isPath ? given : `${given}`)), encoding));
}

/** @type {FsCall<[path: FsPath, options?: FsGivenOptions], string | Buffer>} */
function nativeRealpath(done, path, options) {
  const { encoding } = toOptions(options);
  return converting(done, (real) => encodeName(real, encoding), system.realpath, toPath(path));
}

module.exports = {
  ...bothForms({ realpath: [realpath, 1], nativeRealpath: [nativeRealpath, 1] }),
  calls: { nativeRealpath },
};
