'use strict';
// The Blobs that URL.createObjectURL has given names to.

const { Blob } = require('../buffer/blob');
const { invalidArgType } = require('../errors/errors');
const { URL } = require('./url-class');

/** @type {Map<string | undefined, InstanceType<typeof Blob>>} */
const blobs = new Map();

/** @param {unknown} url */
function keyOf(url) {
  const parsed = URL.parse(`${url}`);
  return parsed?.protocol === 'blob:' ? parsed.pathname : undefined;
}

/** @param {unknown} blob */
function createObjectURL(blob) {
  if (!(blob instanceof Blob)) throw invalidArgType('obj', 'Blob', blob);
  const key = `nodedata:${require('../crypto/random').randomUUID()}`;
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
