'use strict';
// Names the key that a terminal's character or escape sequence stands for.

const ESC = '\x1b';

/**
 * @typedef {object} Key
 * @property {string} [sequence]
 * @property {string} [name]
 * @property {boolean} [ctrl]
 * @property {boolean} [meta]
 * @property {boolean} [shift]
 * @property {string} [code] an escape sequence less its ESC and its modifiers
 */

/** Each key's codes in xterm, rxvt, PuTTY and the Linux console. */
const CODES = {
  up: '[A OA [a Oa',
  down: '[B OB [b Ob',
  right: '[C OC [c Oc',
  left: '[D OD [d Od',
  clear: '[E OE [e Oe',
  home: '[H OH [1~ [7~ [7$ [7^',
  end: '[F OF [4~ [8~ [8$ [8^',
  insert: '[2~ [2$ [2^',
  delete: '[3~ [3$ [3^',
  pageup: '[5~ [[5~ [5$ [5^',
  pagedown: '[6~ [[6~ [6$ [6^',
  tab: '[Z',
  f1: '[P OP [11~ [[A',
  f2: '[Q OQ [12~ [[B',
  f3: '[R OR [13~ [[C',
  f4: '[S OS [14~ [[D',
  f5: '[15~ [[E',
  f6: '[17~',
  f7: '[18~',
  f8: '[19~',
  f9: '[20~',
  f10: '[21~',
  f11: '[23~',
  f12: '[24~',
  'paste-start': '[200~',
  'paste-end': '[201~',
};
const BY_CODE = new Map(
  Object.entries(CODES).flatMap(([name, codes]) => codes.split(' ').map((code) => [code, name])),
);

/** @type {Record<string, string | undefined>} */
const BY_CHARACTER = {
  '\r': 'return',
  '\n': 'enter',
  '\t': 'tab',
  '\b': 'backspace',
  '\x7f': 'backspace',
  ' ': 'space',
  [ESC]: 'escape',
  '': 'escape',
};

/**
 * Returns what follows a sequence's ESC. A key with Alt may have two.
 * @param {string} sequence
 */
const bodyOf = (sequence) => sequence.slice(sequence[1] === ESC ? 2 : 1);

/** @param {string} sequence */
const isUnfinished = (sequence) =>
  sequence[0] === ESC && /^(O\d?|\[\[?\d{0,3}(;\d?)?)?$/.test(bodyOf(sequence));

/** The forms that can have a digit for the modifiers, between the two parts of their code. */
const MODIFIED = [
  /^(O)(\d?)(.*)$/s,
  /^(\[\[?\d\d?)(?:;(\d))?([~^$])$/,
  /^(\[\[?)(?:(?:\d;)?(\d))?([A-Za-z])$/,
];

/** @param {string} body such as `[1;5C` */
function describeCode(body) {
  const [, start, digit, end] = MODIFIED.map((form) => form.exec(body)).find(Boolean) ?? [];
  const code = start === undefined ? body : start + end;
  const name = BY_CODE.get(code);
  // The digit is one more than the sum of 1 for Shift, 2 for Alt, 4 for Ctrl and 8 for Meta.
  const held = Number(digit || 1) - 1;
  return {
    name: name ?? 'undefined',
    ctrl: (held & 4) !== 0 || (name !== undefined && /^O[a-e]|\^/.test(code)),
    meta: (held & 10) !== 0,
    shift: (held & 1) !== 0 || (name !== undefined && /^\[[a-eZ]|\$/.test(code)),
    code,
  };
}

/**
 * @param {string} sequence a character, or an escape sequence to which no more will be added
 * @returns {Key}
 */
function keyOf(sequence) {
  const meta = sequence[0] === ESC;
  const body = meta ? bodyOf(sequence) : sequence;
  const key = { sequence, name: BY_CHARACTER[body], ctrl: false, meta, shift: false };
  if (key.name !== undefined) return key;
  if (meta && (body[0] === 'O' || body[0] === '[')) return { ...key, ...describeCode(body) };
  if (!meta && body < ESC) {
    return { ...key, name: String.fromCharCode(0x60 + body.charCodeAt(0)), ctrl: true };
  }
  const name = /^[0-9A-Za-z]$/.test(body) ? body.toLowerCase() : undefined;
  return { ...key, name, shift: name !== undefined && name !== body };
}

module.exports = { ESC, isUnfinished, keyOf };
