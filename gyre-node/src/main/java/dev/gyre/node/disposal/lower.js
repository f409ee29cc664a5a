'use strict';
// Turns each block that has a `using` declaration into a try statement. Every line keeps its number.

const { T, Tokens } = require('../typescript/tokens');
const { Scope } = require('./scope');

const KEY = 'gyre.using';
Object.defineProperty(globalThis, Symbol.for(KEY), { value: () => new Scope() });

/** @typedef {[start: number, end: number, text: string]} Edit */
/** @typedef {{ first: number, isAsync: boolean, prelude: string }} Block */

/** @param {number} open the index of a block's brace, or -1 for the top level */
const nameOf = (open) => `$using${open + 1}`;

/** @type {(tokens: Tokens, i: number) => boolean} */
const isUsing = (tokens, i) =>
  tokens.text(i) === 'using' &&
  tokens.is(i + 1, T.name) &&
  !tokens.hasBreakBetween(i, i + 1) &&
  /^(?:=|of)$/.test(tokens.text(i + 2));

/**
 * Returns the token before which a block's try opens. An import or an export cannot be inside one.
 * @type {(tokens: Tokens, open: number, firstUsing: number) => number}
 */
function startOf(tokens, open, firstUsing) {
  const isModule = (/** @type {unknown} */ _, /** @type {number} */ i) =>
    tokens.parent[i] < 0 && tokens.is(i, T._import, T._export) && !tokens.is(i + 1, T.parenL);
  if (open < 0 && tokens.all.some(isModule)) return firstUsing;
  let start = open + 1;
  while (/^.use strict.$/.test(tokens.text(start))) start += tokens.is(start + 1, T.semi) ? 2 : 1;
  return start;
}

/** @type {(tokens: Tokens, open: number, block: Block) => Edit[]} */
function wrap(tokens, open, { first, isAsync, prelude }) {
  const scope = nameOf(open);
  const start = tokens.all[startOf(tokens, open, first)].start;
  const end = open < 0 ? tokens.code.length : tokens.all[tokens.partner[open]].start;
  const caught = `catch($error){${scope}.fail($error)}`;
  const awaits = `for(const $disposal of ${scope}.disposals())try{await $disposal}${caught}`;
  return [
    [start, start, `;const ${scope}=globalThis[Symbol.for('${KEY}')]();try{${prelude}`],
    [end, end, `${open < 0 ? '\n' : ''}}${caught}finally{${isAsync ? awaits : ''}${scope}.end()}`],
  ];
}

/**
 * Leaves alone the one in a `for` that is not a for...of over a block.
 * @param {Tokens} tokens
 */
function editsFor(tokens) {
  const { all, parent, partner } = tokens;
  /** @type {Edit[]} */
  const edits = [];
  /** @type {Map<number, Block>} */
  const blocks = new Map();
  /** For each block, the setter of the declaration that it is in. @type {Map<number, string>} */
  const setters = new Map();
  for (let i = 0; i < all.length; i++) {
    if (isUsing(tokens, i)) {
      const isAsync = tokens.text(i - 1) === 'await' && !tokens.hasBreakBetween(i - 1, i);
      const first = isAsync ? i - 1 : i;
      const isInHead = tokens.is(parent[i], T.parenL);
      const open = isInHead ? partner[parent[i]] + 1 : parent[i];
      if (isInHead && (tokens.text(i + 2) !== 'of' || !tokens.is(open, T.braceL))) continue;
      const block = blocks.get(open) ?? { first, isAsync, prelude: '' };
      blocks.set(open, block);
      block.isAsync ||= isAsync;
      const setter = `${nameOf(open)}.${isAsync ? 'async' : 'sync'}=`;
      if (isInHead) block.prelude = `${setter}${tokens.text(i + 1)};`;
      else setters.set(open, setter);
      edits.push([all[first].start, all[i].end, 'const'.padEnd(all[i].end - all[first].start)]);
    } else if (tokens.is(i, T.semi, T._const, T._let, T._var)) {
      setters.delete(parent[i]);
    } else if (tokens.is(i, T.eq) && setters.has(parent[i])) {
      const isDeclared =
        isUsing(tokens, i - 2) || (tokens.is(i - 2, T.comma) && tokens.isDeclared(i - 1));
      if (isDeclared) edits.push([all[i].end, all[i].end, `${setters.get(parent[i])}`]);
    }
  }
  const wraps = [...blocks].flatMap(([open, block]) => wrap(tokens, open, block));
  return [...wraps, ...edits].sort((a, b) => a[0] - b[0]);
}

/**
 * Returns the code unchanged if it cannot be read, so that the engine's own error stands.
 * @param {string} code
 */
exports.lower = (code) => {
  let tokens;
  try {
    tokens = new Tokens(code);
  } catch {
    return code;
  }
  let [result, done] = ['', 0];
  for (const [start, end, text] of editsFor(tokens)) {
    result += code.slice(done, start) + text;
    done = end;
  }
  return result + code.slice(done);
};
