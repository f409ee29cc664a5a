'use strict';
// The lines that were entered, the latest first, in the reader's `history`.

/** @typedef {import('./interface').Reader} Reader */

/**
 * Adds the reader's line, and returns it as the 'history' event will find it.
 * @param {Reader} reader
 */
function remember(reader) {
  const { history, historySize, line } = reader;
  if (historySize === 0 || line.trim() === '') return line;
  if (history[0] !== line) {
    const twin = reader.removeHistoryDuplicates ? history.indexOf(line) : -1;
    if (twin >= 0) history.splice(twin, 1);
    if (history.unshift(line) > historySize) history.pop();
  }
  reader.historyIndex = -1;
  reader.emit('history', history);
  return line;
}

/**
 * Steps to the next entry that has the prefix, and returns it. Past either end there is the prefix
 * itself, and past that undefined.
 * @param {Reader} reader
 * @param {1 | -1} step 1 for an older entry
 * @param {string} prefix
 */
function recall(reader, step, prefix) {
  const { history, line } = reader;
  let index = reader.historyIndex + step;
  if (history.length === 0 || index < -1 || index > history.length) return undefined;
  while (index in history && (history[index] === line || !history[index].startsWith(prefix))) {
    index += step;
  }
  reader.historyIndex = index;
  return history[index] ?? prefix;
}

module.exports = { recall, remember };
