'use strict';

const buffers = require('../buffer/buffer');

/**
 * @typedef {string | Uint8Array<ArrayBuffer>} Chunk
 * @typedef {AsyncIterable<Chunk>} Source
 */

/**
 * Reads a source to its end, and makes one value of the pieces that its chunks give.
 * @template Piece, Whole
 * @param {Source} source
 * @param {(chunk: Chunk) => Piece} toPiece
 * @param {(pieces: Piece[]) => Whole} assemble
 */
async function gather(source, toPiece, assemble) {
  /** @type {Piece[]} */
  const pieces = [];
  for await (const chunk of source) pieces.push(toPiece(chunk));
  return assemble(pieces);
}

/** @type {<From, To>(whole: Promise<From>, change: (from: From) => To | Promise<To>) => Promise<To>} */
const convert = async (whole, change) => change(await whole);

/** @type {(source: Source) => Promise<Blob>} */
const blob = (source) =>
  gather(
    source,
    (chunk) => chunk,
    (pieces) => new buffers.Blob(pieces),
  );

/** @param {Source} source */
function text(source) {
  // A character's bytes may lie in two chunks.
  const utf8 = new TextDecoder();
  return gather(
    source,
    (chunk) => (typeof chunk === 'string' ? chunk : utf8.decode(chunk, { stream: true })),
    (pieces) => pieces.join('') + utf8.decode(),
  );
}

/** @param {Source} source */
const arrayBuffer = (source) => convert(blob(source), (whole) => whole.arrayBuffer());

/** @param {Source} source */
const buffer = (source) => convert(arrayBuffer(source), (memory) => buffers.Buffer.from(memory));

/** @param {Source} source */
const bytes = (source) => convert(arrayBuffer(source), (memory) => new Uint8Array(memory));

/** @param {Source} source */
const json = (source) => convert(text(source), JSON.parse);

module.exports = { arrayBuffer, blob, buffer, bytes, text, json };
