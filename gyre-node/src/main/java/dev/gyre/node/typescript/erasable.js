'use strict';
// Marks what is TypeScript's though the parser leaves it unmarked, and refuses what would need code.

const { T, Tokens } = require('./tokens');

const MODIFIERS = [T._public, T._protected, T._private, T._readonly, T._override];

/** A `<` after one of these belongs to it. Anywhere else it starts an expression. */
const TAKE_TYPE_ARGUMENTS = [
  ...[T.name, T.string, T.num, T.bigint, T._this, T._super, T._async, T._function, T._class],
  ...[T.parenR, T.bracketR, T.braceR, T.backQuote, T.star, T.questionDot],
];

const ASSERTION =
  'The angle-bracket syntax for type assertions, `<T>expr`, is not supported in type strip mode. ' +
  "Instead, use the 'as' syntax: `expr as T`.";

/** @type {(tokens: Tokens, first: number, last: number, message: string) => Refusal} */
const refusal = ({ all }, first, last, message) =>
  Object.assign(new SyntaxError(message), {
    pos: all[first].start,
    end: all[last].end,
    isUnsupported: true,
  });

/** @type {(tokens: Tokens, first: number, last: number, what: string) => Refusal} */
const needsCode = (tokens, first, last, what) =>
  refusal(tokens, first, last, `TypeScript ${what} is not supported in strip-only mode`);

/** @type {(tokens: Tokens, last: number) => number} */
const withSemicolon = (tokens, last) => (tokens.is(last + 1, T.semi) ? last + 1 : last);

/**
 * An abstract or declared field goes whole, from its first modifier to its end.
 * @type {(tokens: Tokens, i: number) => void}
 */
function markField(tokens, i) {
  const words = [...MODIFIERS, T._static, T._abstract, T._declare];
  let [first, last] = [i, i];
  while (tokens.is(first - 1, ...words)) first--;
  while (tokens.is(last, ...words, T.hash)) last++;
  if (tokens.text(last) === 'accessor' && !tokens.all[last + 1].isType) last++;
  if (tokens.is(last, T.bracketL)) last = tokens.partner[last];
  if (!tokens.is(last, T.semi)) last = tokens.nextKept(last + 1) - 1;
  if (tokens.is(last + 1, T.eq)) last = Number(tokens.all[last + 1].rhsEndIndex) - 1;
  tokens.markAsTypes(first, withSemicolon(tokens, last));
}

/**
 * @param {Tokens} tokens
 * @param {number} i the `import`
 */
function markImport(tokens, i) {
  const first = tokens.is(i - 1, T._export) ? i - 1 : i;
  if (tokens.is(i + 1, T.name) && tokens.is(i + 2, T.eq)) {
    throw needsCode(tokens, first, i + 2, 'import equals declaration');
  }
  const isNamedType = tokens.is(i + 2, T.comma) || tokens.is(i + 3, T.string);
  if (tokens.text(i + 1) !== 'type' || isNamedType) return;
  let last = i + 2;
  if (tokens.is(i + 3, T.eq)) {
    for (last = i + 4; tokens.is(last + 1, T.dot);) last += 2;
    if (tokens.text(last) === 'require') last = tokens.partner[last + 1];
  } else {
    while (!tokens.is(last, T.string)) last = (tokens.partner[last] ?? last) + 1;
    if (tokens.is(last + 1, T._with)) last = tokens.partner[last + 2];
  }
  tokens.markAsTypes(first, withSemicolon(tokens, last));
}

/**
 * @param {Tokens} tokens
 * @param {number} i the `export`
 */
function markExport(tokens, i) {
  if (tokens.is(i + 1, T.eq)) throw needsCode(tokens, i, i + 1, 'export assignment');
  if (tokens.text(i + 1) === 'as') tokens.markAsTypes(i, withSemicolon(tokens, i + 3));
  if (tokens.text(i + 1) === 'type' && tokens.is(i + 2, T.braceL, T.star)) {
    tokens.markAsTypes(i, Number(tokens.all[i].rhsEndIndex) - 1);
  }
}

/**
 * Returns the end of the namespace that starts at `i`, or `i` if none does.
 * @type {(tokens: Tokens, i: number) => number}
 */
function checkNamespace(tokens, i) {
  const word = tokens.text(i);
  if (word !== 'namespace' && word !== 'module' && word !== 'global') return i;
  let open = word === 'global' ? i + 1 : i + 2;
  while (tokens.is(open, T.dot)) open += 2;
  if (!tokens.is(open, T.braceL) || !tokens.is(open - 1, T.name, T.string)) return i;
  if (word === 'module' && tokens.is(i + 1, T.name)) {
    throw refusal(tokens, i, i + 1, '`module` keyword is not supported. Use `namespace` instead.');
  }
  const close = tokens.partner[open];
  if (word !== 'namespace' || tokens.is(i - 1, T._declare)) return close;
  const hasValues = () => {
    const body = new Tokens(tokens.code.slice(tokens.all[open].end, tokens.all[close].start));
    markErasable(body);
    return !body.is(body.nextKept(0), T.eof);
  };
  let isRefused = true;
  try {
    isRefused = hasValues();
  } catch {
    // What its body would need code for, the namespace does too.
  }
  if (isRefused) throw needsCode(tokens, i, close, 'namespace declaration');
  return close;
}

/**
 * Returns the last token that this has dealt with.
 * @type {(tokens: Tokens, i: number) => number}
 */
function checkType(tokens, i) {
  if (tokens.is(i, T.name)) return checkNamespace(tokens, i);
  const opensRun = tokens.is(i, T.lessThan) && !tokens.all[i - 1]?.isType;
  if (opensRun && !tokens.is(i - 1, ...TAKE_TYPE_ARGUMENTS)) {
    const next = tokens.nextKept(i);
    const arrow = tokens.is(next, T.parenL) ? tokens.nextKept(tokens.partner[next] + 1) : -1;
    if (!tokens.is(arrow, T.arrow)) throw refusal(tokens, i, next, ASSERTION);
  }
  return i;
}

/** @param {Tokens} tokens */
function markErasable(tokens) {
  const { all } = tokens;
  for (let i = 0; i < all.length; i++) {
    const { type, isType } = all[i];
    if (isType) i = checkType(tokens, i);
    else if (type === T.nonNullAssertion) all[i].isType = true;
    else if (type === T._import) markImport(tokens, i);
    else if (type === T._export) markExport(tokens, i);
    else if (type === T._enum) throw needsCode(tokens, i, tokens.partner[i + 2], 'enum');
    else if (type === T._abstract && tokens.is(i + 1, T._class)) all[i].isType = true;
    else if (type === T._abstract || type === T._declare) markField(tokens, i);
    else if (type === T.comma && all[i - 1].isType) {
      // It follows a name that is imported or exported as a type.
      all[i].isType = tokens.is(tokens.lastKept(i - 1), T.braceL, T.comma);
    } else if (MODIFIERS.includes(type)) {
      if (!tokens.isInClass(i)) throw needsCode(tokens, i, i + 1, 'parameter property');
      all[i].isType = true;
    }
  }
}

module.exports = { checkNamespace, markErasable };
