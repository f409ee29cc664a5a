'use strict';
// Puts a failed comparison into words. Only a failure loads this.

const process = require('../process/process');
const { streamHasColors } = require('../console/colors');
const { inspect } = require('../inspect/inspect');
const { editScript } = require('../util/diff');
const { isObject } = require('../reflect/kind');

/**
 * @typedef {object} Mismatch
 * @property {unknown} actual
 * @property {unknown} expected
 * @property {string} [operator]
 * @property {boolean} full whether to show long values whole
 * @property {string} [heading] the program's own words, to go above a diff
 */

/** How many unchanged lines of a run are shown before the rest are left out. */
const CONTEXT = 5;
const MAX_LINES = 50;
/** Nobody reads a longer diff line by line, and the shortest one could take minutes to find. */
const MAX_EDITS = 500;

/** @type {Record<string, string>} */
const HEADINGS = {
  strictEqual: 'Expected values to be strictly equal:',
  deepStrictEqual: 'Expected values to be strictly deep-equal:',
  partialDeepStrictEqual: 'Expected values to be partially and strictly deep-equal:',
};

/** @param {unknown} value */
const show = (value) =>
  inspect(value, {
    compact: false,
    customInspect: false,
    depth: 1000,
    getters: true,
    maxArrayLength: Infinity,
    showHidden: false,
    showProxy: false,
    sorted: true,
  });

function palette() {
  const colored = streamHasColors(process.stderr);
  const [green, red, blue, gray, plain] = [32, 31, 34, 90, 39].map((code) =>
    colored ? `\x1b[${code}m` : '',
  );
  return { colored, green, red, blue, gray, plain };
}

/**
 * Compares two values that each take one line.
 * @param {Mismatch} mismatch
 * @param {string} left
 * @param {string} right
 */
function compareWords({ actual, expected }, left, right) {
  const { colored, green, red, plain } = palette();
  const strings = [actual, expected].filter((value) => typeof value === 'string').length;
  const width = left.length + right.length;
  if (width - 2 * strings <= 12 && !(actual === 0 && expected === 0)) {
    return `\n${left} !== ${right}`;
  }
  if (colored && strings === 2) {
    const letters = editScript(left, right, undefined, MAX_EDITS).map(
      ([side, letter]) => [red, plain, green][side + 1] + letter + plain,
    );
    return `${green}actual${plain} ${red}expected${plain}\n\n${letters.join('')}`;
  }
  const at = left.split('').findIndex((letter, i) => letter !== right[i]);
  const fits = width <= (process.stderr.isTTY ? process.stderr.columns : 80);
  const pointer = fits && at >= 3 ? `\n${' '.repeat(at + 2)}^` : '';
  const legend = `${green}+ actual${plain} ${red}- expected${plain}`;
  return `${legend}\n\n${green}+${plain} ${left}\n${red}- ${plain}${right}${pointer}`;
}

/**
 * A property is not different for being the last, and so having no comma.
 * @param {string} a
 * @param {string} b
 */
function ignoringComma(a, b) {
  if (a === b || a === `${b},`) return a;
  return b === `${a},` ? b : undefined;
}

/**
 * @param {Mismatch} mismatch
 * @param {string[]} left
 * @param {string[]} right
 */
function compareLines({ actual, operator }, left, right) {
  const { colored, green, red, blue, gray, plain } = palette();
  const partial = operator === 'partialDeepStrictEqual';
  const gap = `${blue}...${plain}`;
  const script = editScript(left, right, isObject(actual) ? ignoringComma : undefined, MAX_EDITS);
  const lines = [];
  /** @type {string[]} */
  const run = [];
  for (const [side, line] of script) {
    if (side === 0) {
      run.push(`${plain}  ${line}`);
      continue;
    }
    if (run.length > CONTEXT + 2) run.splice(CONTEXT, run.length - CONTEXT - 1, gap);
    lines.push(...run.splice(0));
    if (side === -1) lines.push(`${red}-${plain} ${line}`);
    else if (partial) lines.push(`${gray}${colored ? ' ' : '+'} ${line}${plain}`);
    else lines.push(`${green}+${plain} ${line}`);
  }
  const added = partial ? `${gray}${colored ? '' : '+ '}actual` : `${green}+ actual`;
  const note = lines.includes(gap) ? '\n... Skipped lines' : '';
  const body = lines.concat(run.slice(0, CONTEXT)).join('\n').trimEnd();
  return `${added}${plain} ${red}- expected${plain}${note}\n\n${body}`;
}

/** @param {Mismatch} mismatch */
function explainDifference(mismatch) {
  const { actual, expected, operator = '', full } = mismatch;
  const [left, right] = [actual, expected].map((value) => show(value).split('\n'));
  const bothObjects = isObject(actual) && isObject(expected);
  const bothFunctions = typeof actual === 'function' && typeof expected === 'function';
  let heading =
    operator === 'strictEqual' && (bothObjects || bothFunctions)
      ? 'Expected "actual" to be reference-equal to "expected":'
      : HEADINGS[operator];
  let body;
  if (left.length === 1 && right.length === 1 && !bothObjects) {
    body = compareWords(mismatch, left[0], right[0]);
  } else if (left.join('\n') === right.join('\n')) {
    heading = 'Values have same structure but are not reference-equal:';
    const cut = left.length > MAX_LINES && !full;
    body = ['', ...(cut ? ['... Skipped lines', ...left.slice(0, MAX_LINES), '...}'] : left)].join(
      '\n',
    );
  } else {
    body = compareLines(mismatch, left, right);
  }
  return `${mismatch.heading || heading}\n${body}\n`;
}

/**
 * @param {Mismatch} mismatch
 * @param {string} relation
 */
function explainSameness({ actual, full }, relation) {
  const heading = `Expected "actual" ${relation}:`;
  const lines = show(actual).split('\n');
  if (lines.length === 1) return heading + (lines[0].length > 5 ? '\n\n' : ' ') + lines[0];
  const { blue, plain } = palette();
  if (lines.length > MAX_LINES && !full) lines.splice(46, Infinity, `${blue}...${plain}`);
  return `${heading}\n\n${lines.join('\n')}\n`;
}

/** @param {Mismatch} mismatch */
function explainLoosely({ actual, expected, operator, full }) {
  /** @param {string} text */
  const clip = (text, limit = 512) =>
    full || text.length <= limit ? text : `${text.slice(0, limit - 3)}...`;
  const [left, right] = [show(actual), show(expected)];
  if (operator === 'notDeepEqual' && left === right) {
    return clip(`Expected "actual" not to be loosely deep-equal to:\n\n${left}`, 1024);
  }
  if (operator !== 'deepEqual' && operator !== 'notDeepEqual') {
    return `${clip(left)} ${operator} ${clip(right)}`;
  }
  const not = operator === 'deepEqual' ? '' : 'not ';
  const heading = `Expected values ${not}to be loosely deep-equal:`;
  return [heading, clip(left), `should ${not}loosely deep-equal`, clip(right)].join('\n\n');
}

/** @param {Mismatch} mismatch */
function explain(mismatch) {
  const { actual, operator = '' } = mismatch;
  if (Object.hasOwn(HEADINGS, operator)) return explainDifference(mismatch);
  if (operator === 'notDeepStrictEqual') {
    return explainSameness(mismatch, 'not to be strictly deep-equal to');
  }
  if (operator !== 'notStrictEqual') return explainLoosely(mismatch);
  const byReference = Object(actual) === actual;
  return explainSameness(
    mismatch,
    byReference ? 'not to be reference-equal to "expected"' : 'to be strictly unequal to',
  );
}

module.exports = { explain };
