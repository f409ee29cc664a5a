'use strict';

const buffers = require('../buffer');

/** @typedef {AsyncIterable<string | Uint8Array<ArrayBuffer>>} Source */

/** @param {Source} stream */
async function blob(stream) {
  const chunks = [];
  for await (const chunk of stream) chunks.push(chunk);
  return new buffers.Blob(chunks);
}

/** @param {Source} stream */
const arrayBuffer = async (stream) => (await blob(stream)).arrayBuffer();

/** @param {Source} stream */
const buffer = async (stream) => buffers.Buffer.from(await arrayBuffer(stream));

/** @param {Source} stream */
const bytes = async (stream) => new Uint8Array(await arrayBuffer(stream));

/** @param {Source} stream */
async function text(stream) {
  const decoder = new TextDecoder();
  let all = '';
  for await (const chunk of stream) {
    all += typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true });
  }
  return all + decoder.decode();
}

/** @param {Source} stream */
const json = async (stream) => JSON.parse(await text(stream));

module.exports = { arrayBuffer, blob, buffer, bytes, text, json };
