'use strict';
// structuredClone, and the transfers that it shares with postMessage.

const { Cloning, cloneError, copyBuffer, isPort, marks } = require('./cloning');
const { links } = require('../lazy/lazy');
const { requireArguments } = require('../web/interface');

/**
 * What a transferred item becomes. The item is untouched until the whole message has been cloned.
 * @typedef {{ copy: unknown, commit(): void }} Transfer
 */

/**
 * Returns undefined for an item that is no web stream.
 * @param {unknown} item
 * @returns {Transfer | undefined}
 */
function transferStream(item) {
  const { ReadableStream, TransformStream, WritableStream } = require('../stream/web');
  if (item instanceof TransformStream) {
    const [readable, writable] = [item.readable, item.writable].map(transferStream);
    const sides = { readable: { value: readable?.copy }, writable: { value: writable?.copy } };
    const copy = Object.defineProperties(new TransformStream(), sides);
    return { copy, commit: () => [readable, writable].forEach((side) => side?.commit()) };
  }
  if (!(item instanceof ReadableStream || item instanceof WritableStream)) return undefined;
  if (item.locked) throw cloneError('Cannot transfer a locked stream');
  const { readable, writable } = new TransformStream();
  const [from, to, copy] =
    item instanceof ReadableStream ? [item, writable, readable] : [readable, item, writable];
  // A failure reaches the program through the stream itself.
  return { copy, commit: () => void from.pipeTo(to).catch(() => {}) };
}

/**
 * @param {unknown} item
 * @returns {Transfer}
 */
function transferOf(item) {
  if (marks()?.isMarkedAsUntransferable(Object(item)))
    throw cloneError('Cannot transfer object of unsupported type.');
  if (isPort(item)) return links.ports?.transferPort(item);
  if (item instanceof ArrayBuffer)
    return { copy: copyBuffer(item), commit: () => item.transfer(0) };
  const other = require('../web/abort').transferSignal(item) ?? transferStream(item);
  if (other === undefined) throw cloneError('Found invalid value in transferList.');
  return other;
}

/**
 * @param {unknown} value
 * @param {unknown[]} items the buffers, ports and streams to move rather than copy
 */
function cloneWithTransfer(value, items) {
  const cloning = new Cloning();
  const transfers = items.map((item) => {
    if (cloning.copies.has(item)) {
      throw cloneError(`Transfer list contains duplicate ${Object(item)[Symbol.toStringTag]}`);
    }
    const transfer = transferOf(item);
    cloning.copies.set(item, transfer.copy);
    return transfer;
  });
  const data = cloning.clone(value);
  for (const transfer of transfers) transfer.commit();
  return { data, ports: transfers.map(({ copy }) => copy).filter(isPort) };
}

/**
 * @param {unknown} value
 * @returns {value is Iterable<unknown>}
 */
const isSequence = (value) =>
  Object(value) === value && typeof Object(value)[Symbol.iterator] === 'function';

/**
 * @param {unknown} value
 * @param {{ transfer?: unknown } | null} [options]
 */
function structuredClone(value, options = undefined) {
  requireArguments(arguments.length, 'value');
  /** @param {string} reason */
  const invalid = (reason) =>
    require('../errors/errors').coded(
      TypeError,
      'ERR_INVALID_ARG_TYPE',
      `Failed to execute 'structuredClone': ${reason}`,
    );
  if (options !== undefined && options !== null && Object(options) !== options) {
    throw invalid('Options cannot be converted to a dictionary');
  }
  const { transfer = [] } = options ?? {};
  if (!isSequence(transfer)) throw invalid('transfer in Options can not be converted to sequence.');
  return cloneWithTransfer(value, [...transfer]).data;
}

module.exports = { cloneWithTransfer, isSequence, structuredClone };
