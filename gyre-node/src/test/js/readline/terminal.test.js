'use strict';
const assert = require('assert');
const EventEmitter = require('events');
const readline = require('readline');
const { test } = require('../harness');

process.env.TERM = 'xterm';
const [UP, DOWN, LEFT] = ['\x1b[A', '\x1b[B', '\x1b[D'];

function terminal(options, api = readline) {
  const modes = [];
  const input = Object.assign(new EventEmitter(), { pause() {}, resume() {} });
  input.setRawMode = (raw) => modes.push(raw);
  let written = '';
  const output = Object.assign(new EventEmitter(), { isTTY: true, columns: 12 });
  output.write = (text) => (written += text);
  const rl = api.createInterface({ input, output, ...options });
  const lines = [];
  rl.on('line', (line) => lines.push(line));
  /** Returns what the keys put on the screen. */
  const type = (...keys) => {
    written = '';
    for (const key of keys) input.emit('data', key);
    return written;
  };
  return { rl, lines, modes, type };
}

function keysIn(...chunks) {
  const stream = new EventEmitter();
  const keys = [];
  readline.emitKeypressEvents(stream);
  stream.on('keypress', (text, key) => {
    keys.push(
      [...['ctrl', 'meta', 'shift'].filter((held) => key[held]), key.name ?? text].join('+'),
    );
  });
  for (const chunk of chunks) stream.emit('data', chunk);
  return keys;
}

test('names keys, whatever the chunks', () => {
  assert.deepStrictEqual(
    keysIn('A\x05\x1b[6', ';3~\x1bOQ\x1b[Z\x1bx\x1b[2^', Buffer.of(0xc3), Buffer.of(0xa9)),
    ['shift+a', 'ctrl+e', 'meta+pagedown', 'f2', 'shift+tab', 'meta+x', 'ctrl+insert', 'é'],
  );
});

test('a pause makes ESC a key of its own', async () => {
  const keys = keysIn('\x1b');
  assert.deepStrictEqual(keys, []);
  await new Promise((resolve) => setTimeout(resolve, 501));
  assert.deepStrictEqual(keys, ['meta+escape']);
});

test('moves and deletes by characters and by words', () => {
  const { lines, type } = terminal();
  type('a😀b', LEFT, '\x7f', '\r', 'one two three', '\x1bb', '\x17', '\x01', '\x1bd', '\r\n');
  assert.deepStrictEqual(lines, ['ab', 'three']);
});

test('yanks from the kill ring, and undoes', () => {
  const { rl, type } = terminal();
  type('first', '\x15', 'second', '\x01', '\x0b', '\x19');
  assert.strictEqual(rl.line, 'second');
  type('\x1by');
  assert.strictEqual(rl.line, 'first');
  type('!', '\x1f');
  assert.strictEqual(rl.line, 'first');
  type('\x1e');
  assert.strictEqual(rl.line, 'first!');
});

test('keeps a history, and searches it by the start of the line', () => {
  const { rl, type } = terminal({ historySize: 3, removeHistoryDuplicates: true });
  type('old\rgit a\rls\rgit b\r \rls\r');
  assert.deepStrictEqual(rl.history, ['ls', 'git b', 'git a']);
  const seen = ['g', UP, UP, UP, DOWN].map((key) => (type(key), rl.line));
  assert.deepStrictEqual(seen, ['g', 'git b', 'git a', 'g', 'git a']);
});

const completer = (word) => [['start', 'stat', 'stop'].filter((w) => w.startsWith(word)), word];

test('completes, and lists the candidates at a second Tab', () => {
  const { rl, type } = terminal({ completer });
  rl.output.columns = 16;
  assert.strictEqual(type('s', '\t'), 'st');
  assert.strictEqual(type('\t'), '\r\nstart  stat\r\nstop\r\n\r\n\x1b[1G\x1b[0J> st\x1b[5G');
  type('\ta');
  assert.strictEqual(rl.line, 'st\ta');
});

test('redraws a line that wraps, and knows where the cursor is', () => {
  const { rl, type } = terminal();
  type(...'123456789', '漢');
  assert.deepStrictEqual(rl.getCursorPos(), { cols: 2, rows: 1 });
  assert.strictEqual(type('\x01'), '\x1b[1A\x1b[1G\x1b[0J> 123456789漢\x1b[3G\x1b[1A');
});

test('write takes text and keys, and a package can hide the echo', () => {
  const { rl, lines, type } = terminal();
  rl.write('gone');
  rl.write(null, { ctrl: true, name: 'u' });
  rl.write('a\nb');
  rl._writeToOutput = () => rl.output.write('*');
  assert.strictEqual(type('c'), '*');
  assert.deepStrictEqual([lines, rl.line], [['a'], 'bc']);
});

test('Ctrl+C ends a promised question, and raw mode', async () => {
  const { rl, modes, type } = terminal({ completer: async (w) => completer(w) }, readline.promises);
  const answer = rl.question('? ');
  type('sto', '\t');
  await new Promise(setImmediate);
  type('\r');
  assert.strictEqual(await answer, 'stop');
  const unanswered = rl.question('? ');
  type('\x03');
  await assert.rejects(unanswered, { name: 'AbortError', message: 'Aborted with Ctrl+C' });
  assert.deepStrictEqual(modes, [true, false]);
});
