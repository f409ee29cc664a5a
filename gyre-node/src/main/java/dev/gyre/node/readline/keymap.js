'use strict';
// What each key does on a terminal. The list is in "TTY keybindings" of Node's documentation.

const process = require('../process/process');
const { AbortError } = require('../errors/errors');
const { complete } = require('./completion');
const { STATE, followsReturn, noteReturn } = require('./state');

const { splitLines } = binding('readline');

/**
 * @typedef {import('./editor').Editor} Editor
 * @typedef {import('./keys').Key} Key
 * @typedef {(editor: Editor) => void} Action
 * @typedef {(before: string, after: string) => number} Reach how far from the cursor, and which way
 */

/** @type {(pattern: RegExp, text: string) => number} */
const span = (pattern, text) => pattern.exec(text)?.[0].length ?? 0;

/** @type {Record<string, Reach>} */
const REACH = {
  start: (before) => -before.length,
  end: (_, after) => after.length,
  left: (before) => -span(/.$/su, before.slice(-2)),
  right: (_, after) => span(/^./su, after),
  wordLeft: (before) => -span(/^\s*(\w+|[^\w\s]+)?/, [...before].reverse().join('')),
  wordRight: (_, after) => span(/^(\w+|[^\w\s]+)?\s*/, after),
  // Unlike a move, a deletion takes a run of punctuation with the spaces inside it.
  wordOrGap: (_, after) => span(/^\s+|^\W+|^\w+\s*/, after),
};

/** @type {(editor: Editor, reach: Reach) => number} */
const indexAt = ({ reader: { line, cursor } }, reach) =>
  cursor + reach(line.slice(0, cursor), line.slice(cursor));

/** @type {(reach: Reach) => Action} */
const move = (reach) => (editor) => editor.screen.moveTo(indexAt(editor, reach));
/** @type {(reach: Reach) => Action} */
const remove = (reach) => (editor) => editor.deleteTo(indexAt(editor, reach));
/** @type {(reach: Reach) => Action} */
const kill = (reach) => (editor) => editor.killTo(indexAt(editor, reach));

/** @type {(editor: Editor, letter: string) => void} */
function quit({ reader }, letter) {
  reader.close();
  reader[STATE].question?.interrupted?.(new AbortError(`Aborted with Ctrl+${letter}`));
}

/** @type {Action} */
function interrupt(editor) {
  if (!editor.reader.emit('SIGINT')) quit(editor, 'C');
}

/** @type {Action} */
function suspend({ reader }) {
  if (reader.emit('SIGTSTP')) return;
  process.once('SIGCONT', () => {
    if (!reader.paused) reader.pause()?.emit('SIGCONT');
    reader._setRawMode(true);
    reader._refreshLine();
  });
  reader._setRawMode(false);
  process.kill(process.pid, 'SIGTSTP');
}

/** @type {[chords: string, action: Action][]} */
const BINDINGS = [
  ['home ctrl+a', move(REACH.start)],
  ['end ctrl+e', move(REACH.end)],
  ['left ctrl+b', move(REACH.left)],
  ['right ctrl+f', move(REACH.right)],
  ['ctrl+left meta+b', move(REACH.wordLeft)],
  ['ctrl+right meta+f', move(REACH.wordRight)],
  ['backspace ctrl+h', remove(REACH.left)],
  ['delete', remove(REACH.right)],
  ['ctrl+w ctrl+backspace meta+backspace', remove(REACH.wordLeft)],
  ['meta+d ctrl+delete meta+delete', remove(REACH.wordOrGap)],
  ['ctrl+u ctrl+shift+backspace', kill(REACH.start)],
  ['ctrl+k ctrl+shift+delete', kill(REACH.end)],
  ['ctrl+y', (editor) => editor.yank()],
  ['meta+y', (editor) => editor.yankOlder()],
  ['up ctrl+p', (editor) => editor.browse(1)],
  ['down ctrl+n', (editor) => editor.browse(-1)],
  ['ctrl+l', (editor) => editor.screen.clear()],
  ['ctrl+c', interrupt],
  ['ctrl+d', (editor) => (editor.reader.line ? remove(REACH.right)(editor) : quit(editor, 'D'))],
  ['ctrl+z', suspend],
];
const ACTIONS = new Map(
  BINDINGS.flatMap(([chords, action]) => chords.split(' ').map((chord) => [chord, action])),
);

/** @param {Key} key */
function chordOf({ ctrl, meta, shift, name }) {
  if (ctrl) return shift ? `ctrl+shift+${name}` : `ctrl+${name}`;
  return meta ? `meta+${name}` : `${name}`;
}

/**
 * Ends the line and returns true, if the key is Return or Enter. The two in a row count once.
 * @type {(editor: Editor, key: Key) => boolean}
 */
function endLine(editor, { name }) {
  const second = name === 'enter' && followsReturn(editor.reader);
  noteReturn(editor.reader, name === 'return');
  if (name !== 'return' && name !== 'enter') return false;
  if (!second) editor.accept();
  return true;
}

/**
 * Ends what lasts only while certain keys follow each other.
 * @type {(editor: Editor, key: Key) => void}
 */
function endRuns(editor, key) {
  const { reader } = editor;
  if (!key.meta || key.name !== 'y') editor.yanking = false;
  if (!key.shift && ['up', 'down'].includes(chordOf(key))) {
    editor.prefix ??= reader.line.slice(0, reader.cursor);
  } else if (editor.prefix !== undefined) {
    editor.prefix = undefined;
    if (reader.historyIndex === reader.history.length) reader.historyIndex = -1;
  }
}

/** @type {(editor: Editor, text: unknown, key: Key) => void} */
function press(editor, text, key) {
  const { reader, lastKey } = editor;
  editor.lastKey = key;
  endRuns(editor, key);
  if (key.sequence?.[0] === '\x1f') return editor.undo();
  if (key.sequence?.[0] === '\x1e') return editor.redo();
  const plain = !key.ctrl && !key.meta;
  if (key.name === 'escape' || (plain && endLine(editor, key))) return;
  const action = ACTIONS.get(chordOf(key));
  if (action || !plain) return action?.(editor);
  if (key.name === 'tab' && typeof reader.completer === 'function' && reader.isCompletionEnabled) {
    return complete(editor, lastKey?.name === 'tab');
  }
  if (typeof text !== 'string' || text === '') return;
  splitLines(text).forEach((piece, index) => {
    if (index > 0) editor.accept();
    editor.insert(piece);
  });
}

/**
 * For a terminal that cannot move its cursor.
 * @type {(editor: Editor, text: unknown, key: Key) => void}
 */
function pressOnDumb(editor, text, key) {
  const { reader } = editor;
  if (key.ctrl && key.name === 'c') interrupt(editor);
  else if (key.ctrl && key.name === 'd') quit(editor, 'D');
  else if (key.name !== 'escape' && !endLine(editor, key) && typeof text === 'string' && text) {
    reader.line += text;
    reader.cursor += text.length;
    reader._writeToOutput(text);
  }
}

module.exports = { press, pressOnDumb };
