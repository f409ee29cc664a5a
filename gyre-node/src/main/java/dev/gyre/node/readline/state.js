'use strict';
// What a reader keeps to itself, whether or not it is on a terminal.

const STATE = Symbol('state');

/**
 * @typedef {object} Question
 * @property {string} usualPrompt
 * @property {(line: string) => void} answer
 * @property {(error: Error) => void} [interrupted] hears of Ctrl+C and Ctrl+D
 *
 * @typedef {object} State
 * @property {string} partial the line so far, if there is no terminal
 * @property {import('node:string_decoder').StringDecoder} decoder
 * @property {number} returnedAt when the input last ended with a carriage return
 * @property {Question} [question]
 * @property {import('./editor').Editor} [editor]
 * @property {AsyncIterableIterator<string>} [lines]
 *
 * @typedef {import('./interface').Reader} Reader
 */

/** @type {(reader: Reader, isReturn: boolean) => void} */
function noteReturn(reader, isReturn) {
  reader[STATE].returnedAt = isReturn ? Date.now() : NaN;
}

/**
 * Returns whether a line feed now would be the second half of a line's end.
 * @param {Reader} reader
 */
const followsReturn = (reader) => Date.now() - reader[STATE].returnedAt <= reader.crlfDelay;

/**
 * A reader of a file or a pipe seldom needs one.
 * @param {Reader} reader
 * @returns {import('./editor').Editor}
 */
const editorOf = (reader) => (reader[STATE].editor ??= new (require('./editor').Editor)(reader));

module.exports = { STATE, editorOf, followsReturn, noteReturn };
