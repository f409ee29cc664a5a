'use strict';
// Shows the prompt and the line on a terminal, where they may wrap over several rows.

const { stripVTControlCharacters, widthOf } = require('../inspect/inspect');
const escapes = require('./escapes');

/** What stands for the prompt after a line break within the line. */
const CONTINUATION = '| ';

class Screen {
  #reader;

  /** @param {import('./interface').Reader} reader */
  constructor(reader) {
    this.#reader = reader;
  }

  /** @param {string} sequence */
  #control(sequence) {
    if (sequence !== '') this.#reader.output?.write(sequence);
  }

  /**
   * Returns where the cursor would be after some text.
   * @param {string} text
   */
  endOf(text) {
    const { columns, tabSize } = this.#reader;
    let rows = 0;
    let cells = 0;
    for (const character of stripVTControlCharacters(text)) {
      const width = character >= ' ' && character <= '~' ? 1 : widthOf(character);
      if (character === '\n') {
        rows += Math.max(1, Math.ceil(cells / columns));
        cells = 0;
      } else if (character === '\t') cells += tabSize - (cells % tabSize);
      // A wide character does not fit in a row's last column.
      else cells += width === 2 && cells % columns === columns - 1 ? 3 : width;
    }
    return { cols: cells % columns, rows: rows + Math.floor(cells / columns) };
  }

  /** @param {number} [length] */
  #textUpTo(length) {
    const { _prompt, line } = this.#reader;
    return _prompt + line.slice(0, length).replaceAll('\n', `\n${CONTINUATION}`);
  }

  cursorPlace() {
    return this.endOf(this.#textUpTo(this.#reader.cursor));
  }

  redraw() {
    const reader = this.#reader;
    const text = this.#textUpTo();
    const [end, cursor] = [this.endOf(text), this.cursorPlace()];
    this.#control(escapes.moveCursor(0, -(reader.prevRows ?? 0)));
    this.#control(escapes.cursorTo(0));
    this.#control(escapes.clearScreenDown());
    reader._writeToOutput(text);
    // A terminal starts a new row only when it has something to put there.
    if (end.cols === 0) reader._writeToOutput(' ');
    this.#control(escapes.cursorTo(cursor.cols));
    this.#control(escapes.moveCursor(0, Math.min(0, cursor.rows - end.rows)));
    reader.prevRows = cursor.rows;
  }

  /** @param {number} index in the line, or beyond either end of it */
  moveTo(index) {
    const reader = this.#reader;
    const from = this.cursorPlace();
    reader.cursor = Math.max(0, Math.min(index, reader.line.length));
    const to = this.cursorPlace();
    if (from.rows === to.rows) this.#control(escapes.moveCursor(to.cols - from.cols, 0));
    else reader._refreshLine();
  }

  clear() {
    this.#control(escapes.cursorTo(0, 0));
    this.#control(escapes.clearScreenDown());
    this.#reader._refreshLine();
  }
}

module.exports = { Screen };
