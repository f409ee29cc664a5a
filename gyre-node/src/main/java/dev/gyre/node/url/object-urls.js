'use strict';
// The Blobs that URL.createObjectURL has given names to.

const { Blob } = require('../buffer/blob');
const { invalidArgType } = require('../errors/errors');

const records = binding('url');

/** @type {Map<string | undefined, InstanceType<typeof Blob>>} */
const blobs = new Map();

/** @param {unknown} url */
function keyOf(url) {
  const parsed = records.parse(`${url}`, undefined);
  return parsed && records.protocol(parsed) === 'blob:' ? records.pathname(parsed) : undefined;
}

/** @type {(blob: unknown, id: string) => string} */
function createObjectURL(blob, id) {
  if (!(blob instanceof Blob)) throw invalidArgType('obj', 'Blob', blob);
  const key = `nodedata:${id}`;
  blobs.set(key, blob);
  return `blob:${key}`;
}

/** @param {unknown} url */
function resolveObjectURL(url) {
  const blob = blobs.get(keyOf(url));
  return blob && new Blob([blob], { type: blob.type });
}

/** @param {unknown} url */
const revokeObjectURL = (url) => void blobs.delete(keyOf(url));

module.exports = { createObjectURL, resolveObjectURL, revokeObjectURL };
