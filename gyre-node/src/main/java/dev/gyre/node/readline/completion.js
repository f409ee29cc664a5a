'use strict';
// What the Tab key does with a completer's answer.

const { inspect, widthOf } = require('../inspect/inspect');

/** @typedef {[candidates: string[] | undefined, word: string]} Answer */

/** @param {string[]} words */
function sharedStart([first = '', ...rest]) {
  let length = first.length;
  while (!rest.every((word) => word.startsWith(first.slice(0, length)))) length--;
  return first.slice(0, length);
}

/**
 * Lays candidates out in rows. An empty one stands for a blank row between groups.
 * @param {string[]} candidates
 * @param {number} columns
 */
function tabulate(candidates, columns) {
  const width = 2 + candidates.reduce((most, each) => Math.max(most, widthOf(each)), 0);
  const perRow = columns === Infinity ? 1 : Math.max(1, Math.floor(columns / width));
  /** @type {string[][]} */
  const rows = [[]];
  for (const each of candidates) {
    if (each === '') rows.push([], []);
    else if (rows[rows.length - 1].length === perRow) rows.push([each]);
    else rows[rows.length - 1].push(each);
  }
  if (rows[rows.length - 1].length > 0) rows.push([], []);
  /** @type {(cell: string, index: number, row: string[]) => string} */
  const pad = (cell, index, row) =>
    index === row.length - 1 ? cell : cell + ' '.repeat(width - widthOf(cell));
  return rows.map((row) => `\r\n${row.map(pad).join('')}`).join('');
}

/**
 * Completes as far as all candidates agree. If that adds nothing, a second Tab lists them.
 * @param {import('./editor').Editor} editor
 * @param {Answer} answer
 * @param {boolean} again
 */
function offer(editor, [candidates, word], again) {
  if (!candidates?.length) return;
  const { reader } = editor;
  const agreed = sharedStart(candidates.filter((each) => each !== ''));
  if (word.startsWith(agreed)) {
    if (!again) return;
    editor.checkpoint();
    reader._writeToOutput(tabulate(candidates, reader.columns));
    reader._refreshLine();
  } else if (agreed.startsWith(word)) editor.insert(agreed.slice(word.length));
  else editor.splice(reader.cursor - word.length, reader.cursor, agreed);
}

/**
 * The input waits while the completer works.
 * @param {import('./editor').Editor} editor
 * @param {boolean} again whether the key before was Tab too
 */
function complete(editor, again) {
  const { reader } = editor;
  reader.pause();
  reader._askCompleter(reader.line.slice(0, reader.cursor), (error, answer) => {
    reader.resume();
    if (error) reader._writeToOutput(`Tab completion error: ${inspect(error)}`);
    else offer(editor, /** @type {Answer} */ (answer), again);
  });
}

module.exports = { complete };
