'use strict';
// Edits a reader's `line` at its `cursor`. Programs assign to both, so the editor keeps no copy.

const { recall, remember } = require('./history');
const { Screen } = require('./screen');

const MOST_UNDOS = 2048;
const MOST_KILLS = 32;

/** @typedef {{ line: string, cursor: number }} Snapshot */

class Editor {
  /** @type {Snapshot[]} */
  #past = [];
  /** @type {Snapshot[]} */
  #undone = [];
  /**
   * The kill ring, the latest first.
   * @type {string[]}
   */
  #kills = [];
  #killIndex = 0;
  /** Whether the keys since the last yank have all been for an older kill. */
  yanking = false;
  /**
   * What Up and Down search the history for, while they follow each other.
   * @type {string | undefined}
   */
  prefix = undefined;
  /** @type {import('./keys').Key | undefined} */
  lastKey = undefined;

  /** @param {import('./interface').Reader} reader */
  constructor(reader) {
    this.reader = reader;
    this.screen = new Screen(reader);
  }

  #snapshot() {
    return { line: this.reader.line, cursor: this.reader.cursor };
  }

  /** @param {Snapshot} snapshot */
  #show(snapshot) {
    Object.assign(this.reader, snapshot)._refreshLine();
  }

  /** Makes the present a state that undo comes back to. */
  checkpoint() {
    if (this.#past.push(this.#snapshot()) > MOST_UNDOS) this.#past.shift();
  }

  /** @type {(from: Snapshot[], to: Snapshot[]) => void} */
  #travel(from, to) {
    const snapshot = from.pop();
    if (snapshot === undefined) return;
    to.push(this.#snapshot());
    this.#show(snapshot);
  }

  undo() {
    this.#travel(this.#past, this.#undone);
  }

  redo() {
    this.#travel(this.#undone, this.#past);
  }

  /** @type {(start: number, end: number, text: string) => Snapshot} */
  #spliced(start, end, text) {
    const { line } = this.reader;
    return { line: line.slice(0, start) + text + line.slice(end), cursor: start + text.length };
  }

  /** @type {(start: number, end: number, text: string) => void} */
  splice(start, end, text) {
    this.#show(this.#spliced(start, end, text));
  }

  /** @param {string} text */
  insert(text) {
    const { reader, screen } = this;
    const { cursor, line, isCompletionEnabled: typed } = reader;
    this.checkpoint();
    // Measuring the line for each character of a paste would take quadratic time.
    const row = typed && screen.cursorPlace().rows;
    Object.assign(reader, this.#spliced(cursor, cursor, text));
    if (typed && (cursor < line.length || screen.cursorPlace().rows !== row)) reader._refreshLine();
    else reader._writeToOutput(text);
  }

  /**
   * Removes the text between the cursor and an index on either side, and returns it.
   * @param {number} index
   */
  #cut(index) {
    const { cursor, line } = this.reader;
    const [start, end] = [Math.min(cursor, index), Math.max(cursor, index)];
    this.checkpoint();
    this.splice(start, end, '');
    return line.slice(start, end);
  }

  /** @param {number} index */
  deleteTo(index) {
    if (index !== this.reader.cursor) this.#cut(index);
  }

  /** @param {number} index */
  killTo(index) {
    const text = this.#cut(index);
    if (text === '' || text === this.#kills[0]) return;
    this.#kills = [text, ...this.#kills].slice(0, MOST_KILLS);
    this.#killIndex = 0;
  }

  yank() {
    this.yanking = this.#kills.length > 0;
    if (this.yanking) this.insert(this.#kills[this.#killIndex]);
  }

  yankOlder() {
    if (!this.yanking || this.#kills.length < 2) return;
    const { cursor } = this.reader;
    const start = cursor - this.#kills[this.#killIndex].length;
    this.#killIndex = (this.#killIndex + 1) % this.#kills.length;
    this.splice(start, cursor, this.#kills[this.#killIndex]);
  }

  /** @param {1 | -1} step 1 for an older entry of the history */
  browse(step) {
    const line = recall(this.reader, step, this.prefix ?? '');
    if (line === undefined) return;
    this.checkpoint();
    this.#show({ line, cursor: line.length });
  }

  /** Leaves the line on the screen, and starts an empty one below it. */
  leave() {
    this.screen.moveTo(Infinity);
    this.reader._writeToOutput('\r\n');
    Object.assign(this.reader, { line: '', cursor: 0, prevRows: 0 });
  }

  accept() {
    const line = remember(this.reader);
    this.#past = [];
    this.#undone = [];
    this.reader.clearLine();
    this.reader._onLine(line);
  }
}

module.exports = { Editor };
