'use strict';

const { isDeclaration, parse, TokenType: T } = require('sucrase-parser');

const OPENERS = [T.parenL, T.bracketL, T.braceL, T.dollarBraceL];
const CLOSERS = [T.parenR, T.bracketR, T.braceR];

/** The tokens of a TypeScript text, by index. The parser marks most of those that are types. */
class Tokens {
  /** For each bracket, the other of its pair. @type {number[]} */
  partner = [];
  /** For each token, the bracket that it lies within, or -1. @type {number[]} */
  parent = [];
  /** @type {Set<number | null>} */
  #classes = new Set();

  /** @param {string} code */
  constructor(code) {
    this.code = code;
    this.all = parse(code, false, true, false).tokens;
    let open = -1;
    for (let i = 0; i < this.all.length; i++) {
      const { type, contextId } = this.all[i];
      if (CLOSERS.includes(type)) {
        this.partner[open] = i;
        this.partner[i] = open;
        open = this.parent[open];
      }
      this.parent[i] = open;
      if (OPENERS.includes(type)) open = i;
      else if (type === T._class) this.#classes.add(contextId);
    }
  }

  /** @type {(i: number, ...types: number[]) => boolean} */
  is(i, ...types) {
    return types.includes(this.all[i]?.type);
  }

  /** @param {number} i */
  text(i) {
    return this.all[i] ? this.code.slice(this.all[i].start, this.all[i].end) : '';
  }

  /** @type {(first: number, last: number) => boolean} */
  hasBreakBetween(first, last) {
    return /[\n\r\u2028\u2029]/.test(this.code.slice(this.all[first].end, this.all[last].start));
  }

  /** Tells whether a name is being declared as a variable. @param {number} i */
  isDeclared(i) {
    return isDeclaration(this.all[i]);
  }

  /** Tells whether a token is a direct part of a class's body. @param {number} i */
  isInClass(i) {
    const open = this.all[this.parent[i]];
    return open?.type === T.braceL && open.contextId !== null && this.#classes.has(open.contextId);
  }

  /** Returns the first token from `i` on that is no type. @param {number} i */
  nextKept(i) {
    while (this.all[i]?.isType && !this.is(i, T.eof)) i++;
    return i;
  }

  /** Returns the last token from `i` back that is no type, or -1. @param {number} i */
  lastKept(i) {
    while (this.all[i]?.isType) i--;
    return i;
  }

  /** @type {(first: number, last: number) => void} */
  markAsTypes(first, last) {
    for (let i = first; i <= last; i++) this.all[i].isType = true;
  }
}

module.exports = { T, Tokens };
