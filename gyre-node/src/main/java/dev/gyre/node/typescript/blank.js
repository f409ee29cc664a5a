'use strict';
// Puts spaces in the place of types, and mends what their going would change: where a statement
// ends, and the line breaks that an arrow function forbids.

const { markErasable } = require('./erasable');
const { T, Tokens } = require('./tokens');

const DECLARATION = /^(?:export|import|declare|type|interface|namespace|function)$/;
const CONTINUES_A_CALL = /^[([`]/;
const CONTINUES_A_STATEMENT = /^(?:[([`/*]|[+-]$|in$|instanceof$)/;

/** As in Node, each character gives way to a space that is as long in UTF-8. @param {string} text */
function spacesFor(text) {
  const ascii = text.replace(/[!-~]+/g, (word) => ' '.repeat(word.length));
  return ascii.replace(/[^\0-\x7f\u2028\u2029]/gu, (wide) =>
    wide.length > 1 ? ' \ufeff' : wide < '\u0800' ? '\u00a0' : '\u2002',
  );
}

/**
 * Returns the last of the types that start at `first`, short of the next declaration.
 * @type {(tokens: Tokens, first: number) => number}
 */
function endOfRun(tokens, first) {
  const end = tokens.nextKept(first);
  for (let i = first + 1; i < end; i++) {
    const isDeclaration =
      tokens.parent[i] === tokens.parent[first] &&
      DECLARATION.test(tokens.text(i)) &&
      /^[\w${*]/.test(tokens.text(i + 1)) &&
      (tokens.is(i - 1, T.semi) || tokens.hasBreakBetween(i - 1, i));
    if (isDeclaration) return i - 1;
  }
  return end - 1;
}

/**
 * Tells whether what lies on either side of some types must be kept apart.
 * @type {(tokens: Tokens, first: number, before: number, after: number) => boolean}
 */
function needsSemicolon(tokens, first, before, after) {
  const [word, next] = [tokens.text(first), tokens.text(after)];
  if (word === 'as' || word === 'satisfies') return CONTINUES_A_CALL.test(next);
  if (/^[:?!]/.test(word)) {
    const isLikeAModifier = /^(?:static|get|set)$/.test(tokens.text(before));
    return isLikeAModifier && tokens.isInClass(first) && !/^[=(;}]/.test(next);
  }
  if (word === '<' || word === 'implements') return false;
  if (before < 0 || tokens.is(before, T.semi, T.braceL, T.comma, T.parenL, T._static)) return false;
  const isBody =
    tokens.is(before, T._else, T._do) ||
    (tokens.is(before, T.parenR) && tokens.is(tokens.partner[before] - 1, T._if, T._for, T._while));
  return isBody || CONTINUES_A_STATEMENT.test(next);
}

/** @param {string} code */
function blankTypes(code) {
  const tokens = new Tokens(code);
  markErasable(tokens);
  const { all } = tokens;
  let result = '';
  /** @type {(position: number, text: string) => void} */
  const put = (position, text) => void (result += code.slice(result.length, position) + text);
  for (let first = 0; all[first].type !== T.eof; first++) {
    if (!all[first].isType) continue;
    const last = endOfRun(tokens, first);
    const [before, after] = [tokens.lastKept(first), tokens.nextKept(last)];
    const spaces = spacesFor(code.slice(all[first].start, all[last].end));
    const isBroken = before >= 0 && tokens.hasBreakBetween(before, after);
    if (isBroken && tokens.is(after, T.arrow)) {
      put(all[before].start, ' ');
      put(all[first].start, `${spaces.slice(0, -1)})`);
    } else if (isBroken && tokens.text(first) === '<' && mustStayOnItsLine(tokens, before)) {
      put(all[first].start, `(${spaces.slice(1)}`);
      put(all[after].start, ' ');
    } else {
      const lead = needsSemicolon(tokens, first, before, after) ? ';' : spaces[0];
      put(all[first].start, lead + spaces.slice(1));
    }
    first = last;
  }
  return result + code.slice(result.length);
}

/** @type {(tokens: Tokens, i: number) => boolean} */
const mustStayOnItsLine = (tokens, i) => /^(?:return|yield|throw|async)$/.test(tokens.text(i));

module.exports = { blankTypes };
