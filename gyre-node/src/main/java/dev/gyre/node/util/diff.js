'use strict';
// The shortest edit script between two lists, by Myers' greedy algorithm.

const { validateString } = require('../errors/validate');

/** @typedef {[side: 1 | 0 | -1, item: string]} Edit 1: only in the first; -1: only in the second */

/**
 * The furthest that some number of edits gets along one diagonal, and the step that led there.
 * @typedef {{ start: number, end: number, side: 1 | 0 | -1, before?: Path }} Path
 */

/**
 * @param {ArrayLike<string>} first
 * @param {ArrayLike<string>} second
 * @param {(a: string, b: string) => string | undefined} [merge] what to show for two like items
 * @param {number} [most] how many edits to look for, at a cost of their square, before settling
 *   for a script that is not the shortest
 * @returns {Edit[]}
 */
function editScript(first, second, merge = (a, b) => (a === b ? a : undefined), most = Infinity) {
  /** @type {Map<number, Path>} */
  const furthest = new Map();
  for (let edits = 0; edits <= most; edits++) {
    for (let diagonal = -edits; diagonal <= edits; diagonal += 2) {
      const path = step(furthest.get(diagonal - 1), furthest.get(diagonal + 1));
      while (
        path.end < first.length &&
        path.end - diagonal < second.length &&
        merge(first[path.end], second[path.end - diagonal]) !== undefined
      ) {
        path.end++;
      }
      if (path.end >= first.length && path.end - diagonal >= second.length) {
        return spell(path, diagonal);
      }
      furthest.set(diagonal, path);
    }
  }
  return replaceMiddle(Array.from(first), Array.from(second));

  /**
   * @param {Path} last
   * @param {number} diagonal
   */
  function spell(last, diagonal) {
    /** @type {Edit[]} */
    const script = [];
    for (let /** @type {Path | undefined} */ path = last; path; path = path.before) {
      for (let i = path.end - 1; i >= path.start; i--) {
        script.push([0, String(merge(first[i], second[i - diagonal]))]);
      }
      if (path.side === 1) script.push([1, first[path.start - 1]]);
      if (path.side === -1) script.push([-1, second[path.start - diagonal - 1]]);
      diagonal -= path.side;
    }
    return script.reverse();
  }
}

/**
 * Keeps what two lists start and end with, and replaces all that lies between.
 * @param {string[]} first
 * @param {string[]} second
 */
function replaceMiddle(first, second) {
  const shorter = Math.min(first.length, second.length);
  let [head, tail] = [0, 0];
  while (head < shorter && first[head] === second[head]) head++;
  while (head + tail < shorter && first.at(-1 - tail) === second.at(-1 - tail)) tail++;
  /** @type {(side: Edit[0], items: string[]) => Edit[]} */
  const edits = (side, items) => items.map((item) => [side, item]);
  return edits(0, first.slice(0, head)).concat(
    edits(1, first.slice(head, first.length - tail)),
    edits(-1, second.slice(head, second.length - tail)),
    edits(0, first.slice(first.length - tail)),
  );
}

/**
 * Extends the better of a diagonal's two neighbours by one edit.
 * @param {Path | undefined} below
 * @param {Path | undefined} above
 * @returns {Path}
 */
function step(below, above) {
  if (above && (!below || below.end < above.end)) {
    return { start: above.end, end: above.end, side: -1, before: above };
  }
  const start = below ? below.end + 1 : 0;
  return { start, end: start, side: below ? 1 : 0, before: below };
}

/**
 * @param {string | string[]} input
 * @param {string} name
 */
function validateText(input, name) {
  if (!Array.isArray(input)) validateString(input, name);
  else input.forEach((line, i) => validateString(line, `${name}[${i}]`));
}

/**
 * @param {string | string[]} actual
 * @param {string | string[]} expected
 */
function diff(actual, expected) {
  if (actual === expected) return [];
  validateText(actual, 'actual');
  validateText(expected, 'expected');
  return editScript(actual, expected);
}

module.exports = { diff, editScript };
