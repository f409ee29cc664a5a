'use strict';
// Turns the option `stdio` into what each of a child's descriptors is to be.

const { Buffer } = require('../buffer/buffer');
const { coded, invalidArgValue, notBuilt } = require('../errors/errors');

/**
 * @typedef {object} Slot
 * @property {'IGNORE' | 'PIPE' | 'IPC' | 'SHARE'} use
 * @property {number} fd
 * @property {ArrayBufferView | undefined} input
 * @property {Token<'Connection'> | undefined} stream what is shared in place of `fd`
 * @property {any} [socket] the owner of that
 */

const WORDS = ['ignore', 'inherit', 'overlapped', 'pipe'];

/** @type {(use: Slot['use'], fd?: number, input?: ArrayBufferView) => Slot} */
const slot = (use, fd = -1, input = undefined) => ({ use, fd, input, stream: undefined });

/**
 * Returns an entry for each descriptor, and at least three.
 * @param {unknown} stdio
 * @returns {unknown[]}
 */
function expand(stdio) {
  if (Array.isArray(stdio)) {
    return Array.from({ length: Math.max(3, stdio.length) }, (_, at) => stdio[at]);
  }
  if (typeof stdio === 'string' && WORDS.includes(stdio)) return [stdio, stdio, stdio];
  throw invalidArgValue('stdio', stdio);
}

/**
 * @param {any} entry
 * @param {number} at
 * @param {boolean} isSync
 * @returns {Slot}
 */
function toSlot(entry, at, isSync) {
  entry ??= at < 3 ? 'pipe' : 'ignore';
  if (entry === 'ignore') return slot('IGNORE');
  if (entry === 'pipe' || entry === 'overlapped') return slot('PIPE');
  if (entry === 'inherit') return slot('SHARE', at);
  if (entry === 'ipc') {
    if (!isSync) return slot('IPC');
    throw coded(Error, 'ERR_IPC_SYNC_FORK', 'IPC cannot be used with synchronous forks');
  }
  if (typeof entry === 'number') return entry < 0 ? slot('PIPE') : slot('SHARE', entry);
  if (typeof entry.fd === 'number') return slot('SHARE', entry.fd);
  if (typeof entry._handle?.fd === 'number') {
    if (entry._handle.fd < 0) throw notBuilt('A stream with no descriptor as stdio');
    return { ...slot('SHARE'), stream: entry._handle.connection, socket: entry };
  }
  if (typeof entry !== 'string' && !ArrayBuffer.isView(entry))
    throw invalidArgValue('stdio', entry);
  if (isSync) return slot('PIPE', -1, typeof entry === 'string' ? Buffer.from(entry) : entry);
  const message =
    'Asynchronous forks do not support Buffer, TypedArray, DataView or string input: ' +
    require('node:util').inspect(entry);
  throw coded(TypeError, 'ERR_INVALID_SYNC_FORK_INPUT', message);
}

/**
 * @param {unknown} stdio
 * @param {boolean} isSync
 */
function toSlots(stdio, isSync) {
  const slots = expand(stdio || 'pipe').map((entry, at) => toSlot(entry, at, isSync));
  if (slots.filter(({ use }) => use === 'IPC').length > 1) {
    throw coded(Error, 'ERR_IPC_ONE_PIPE', 'Child process can have only one IPC pipe');
  }
  return slots;
}

/**
 * Returns what Java is asked to start.
 * @param {Record<string, any>} options
 * @param {Slot[]} stdio
 */
const toCommand = (options, stdio) => ({
  file: options.file,
  args: Array.from(options.args ?? [], String),
  env: Array.from(options.envPairs ?? [], String),
  cwd: options.cwd || undefined,
  detached: options.detached === true,
  uid: options.uid ?? undefined,
  gid: options.gid ?? undefined,
  stdio,
});

module.exports = { expand, toCommand, toSlots };
