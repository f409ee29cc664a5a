'use strict';
// Makes the body of a function of a module, and lifts the calls that mock modules above its imports.
// Every line stays where it was.

const { parse } = require('sucrase-parser');
const { T, Tokens } = require('../typescript/tokens');

/** @typedef {InstanceType<typeof Tokens>} Text */

/** The parser's numbers for what a name does. */
const ROLE = { access: 0, declaresVar: 3, declaresVarInPattern: 6, shorthand: 8 };

const DECLARES = [T._const, T._let, T._var];

/** @type {(code: string, edits: Edit[]) => string} */
function applied(code, edits) {
  let text = '';
  let at = 0;
  for (const [start, end, insert] of edits.sort((a, b) => a[0] - b[0] || a[1] - b[1])) {
    if (start < at) continue;
    text += code.slice(at, start) + insert + code.slice(start, end).replace(/[^\n]/g, '');
    at = end;
  }
  return text + code.slice(at);
}

/** @type {(tokens: Text, first: number, last: number, text?: string) => Edit} */
const replace = ({ all }, first, last, text = '') => [all[first].start, all[last].end, text];

/** Returns the variables of a name or a pattern. @type {(tokens: Text, first: number) => string[]} */
function boundAt(tokens, first) {
  const names = [];
  for (let i = first; i <= (tokens.partner[first] ?? first); i++) {
    if (tokens.isDeclared(i)) names.push(tokens.text(i));
  }
  return names;
}

/**
 * Wraps each such call in a function, which JavaScript itself lifts. Returns their names.
 * @param {Text} tokens
 * @param {Edit[]} edits
 * @param {RegExp} head matches the start of a call
 * @param {boolean} isAsync whether the module may wait, and has even its inner calls lifted
 */
function lift(tokens, edits, head, isAsync) {
  const { all, code, parent, partner } = tokens;
  const starts = new Set([...code.matchAll(head)].map(({ index }) => index));
  /** @type {string[]} */
  const names = [];
  for (let i = 0; i < all.length && starts.size > 0; i++) {
    if (!starts.delete(all[i].start) || tokens.is(i - 1, T.dot)) continue;
    let last = i;
    do {
      while (!tokens.is(last, T.parenL)) last++;
      last = partner[last];
    } while (!isAsync && tokens.is(last + 1, T.dot));
    const name = `__lifted${names.length}`;
    const opening = `;${isAsync ? 'async ' : ''}function ${name}() {`;
    let first = tokens.text(i - 1) === 'await' ? i - 1 : i;
    const isStatement =
      first === 0 ||
      tokens.is(first - 1, T.semi, T.braceL, T.braceR) ||
      tokens.hasBreakBetween(first - 1, first);
    if (tokens.is(first - 1, T.eq)) {
      const target = partner[first - 2] ?? first - 2;
      if (parent[i] >= 0 || !tokens.is((first = target - 1), ...DECLARES)) continue;
      edits.push(replace(tokens, first, first, `var ${boundAt(tokens, target)}${opening} (`));
      edits.push([all[last].end, all[last].end, ')}']);
    } else if (!isStatement || tokens.is(first - 1, T.arrow)) continue;
    else if (parent[i] < 0) {
      edits.push(
        [all[first].start, all[first].start, opening],
        [all[last].end, all[last].end, '}'],
      );
    } else if (isAsync && tokens.is(parent[i], T.braceL)) {
      const [start, end] = [all[first].start, all[last].end];
      const within = edits.filter(([at]) => at >= start && at < end);
      const call = applied(code.slice(0, end), within).slice(start);
      for (const edit of within) edits.splice(edits.indexOf(edit), 1);
      edits.push([start, end, ';'], [code.length, code.length, `\n${opening}${call}}`]);
    } else continue;
    names.push(name);
  }
  return names;
}

/** Lifts the calls of jest.mock and its kin in CommonJS. @param {string} code */
function liftJestMocks(code) {
  const head = /(?<![\w$.])(?:\w+\.)?jest\s*\.(?:mock|unmock|deepUnmock|(?:en|dis)ableAutomock)\(/g;
  if (code.search(head) < 0) return code;
  /** @type {Edit[]} */
  const edits = [];
  const calls = lift(new Tokens(code), edits, head, false).map((name) => `${name}();`);
  const [globals = ''] = /(?:var|const) \w+ = require\(['"]@jest\/globals['"]\);/.exec(code) ?? [];
  const strict = /^\s*(?:\/\/.*\s*|\/\*[^]*?\*\/\s*)*['"]use strict['"]/.test(code);
  const body = applied(code, edits).replace(globals, '').replace(/^#!/, '//');
  return `${strict ? "'use strict';" : ''}${globals}${calls.join('')}${body}`;
}

/** Returns `[a, b]` for each `a as b` or `a` in braces. @type {(tokens: Text, open: number) => string[][]} */
function pairsIn(tokens, open) {
  /** @type {string[][]} */
  const pairs = [[]];
  for (let i = open + 1; i < tokens.partner[open]; i++) {
    if (tokens.is(i, T.comma)) pairs.push([]);
    else pairs.at(-1)?.push(tokens.text(i).replace(/^['"]|['"]$/g, ''));
  }
  return pairs.filter((words) => words.length > 0).map((words) => [words[0], words[2] ?? words[0]]);
}

/** What an ES module takes and gives. */
class Links {
  /** @type {{ from: string, imports: string[][], exports: string[][], isStar: boolean }[]} */
  requests = [];
  /** Pairs of a variable and the name that it is exported as. @type {string[][]} */
  exports = [];
  /** @type {Edit[]} */
  edits = [];

  /** @param {Text} tokens */
  constructor(tokens) {
    this.tokens = tokens;
  }

  /** Takes a statement that names another module. @type {(first: number, isImport: boolean) => void} */
  request(first, isImport) {
    const { tokens } = this;
    const pairs = [];
    let isStar = false;
    let i = first + 1;
    for (; !tokens.is(i, T.string); i++) {
      if (tokens.is(i, T.braceL)) {
        pairs.push(...pairsIn(tokens, i));
        i = tokens.partner[i];
      } else if (tokens.is(i, T.star)) {
        if (tokens.text(i + 1) === 'as') pairs.push(['*', tokens.text((i += 2))]);
        else isStar = true;
      } else if (i === first + 1) pairs.push(['default', tokens.text(i)]);
    }
    const from = tokens.text(i).slice(1, -1);
    const hasAttributes = /^(with|assert)$/.test(tokens.text(i + 1)) && tokens.is(i + 2, T.braceL);
    this.edits.push(replace(tokens, first, hasAttributes ? tokens.partner[i + 2] : i, ';'));
    this.requests.push({
      from,
      imports: isImport ? pairs : [],
      exports: isImport ? [] : pairs,
      isStar,
    });
  }

  /** Returns the name that a function or class declares. @param {number} at */
  nameAt(at) {
    const { tokens } = this;
    let i = tokens.text(at) === 'async' ? at + 1 : at;
    if (!tokens.is(i, T._function, T._class)) return undefined;
    i += tokens.is(i + 1, T.star) ? 2 : 1;
    return tokens.is(i, T.parenL, T.braceL, T._extends) ? undefined : tokens.text(i);
  }

  /** @param {number} at the word `export` */
  export(at) {
    const { tokens, edits, exports } = this;
    if (tokens.is(at + 1, T.star)) return this.request(at, false);
    if (tokens.is(at + 1, T.braceL)) {
      const close = tokens.partner[at + 1];
      const hasSource = tokens.text(close + 1) === 'from' && tokens.is(close + 2, T.string);
      if (hasSource) return this.request(at, false);
      exports.push(...pairsIn(tokens, at + 1));
      edits.push(replace(tokens, at, close, ';'));
    } else if (tokens.is(at + 1, T._default)) {
      const name = this.nameAt(at + 2);
      exports.push([name ?? '__default', 'default']);
      edits.push(replace(tokens, at, at + 1, name ? ';' : ';var __default ='));
    } else {
      const names = tokens.is(at + 1, ...DECLARES)
        ? this.variablesAt(at + 2)
        : [this.nameAt(at + 1)];
      exports.push(...names.map((name) => [`${name}`, `${name}`]));
      edits.push(replace(tokens, at, at, ';'));
    }
  }

  /** Has each use of an imported name read it anew, so that it follows the module that exports it. */
  readImportsFromScope() {
    const { tokens, edits } = this;
    const names = new Set(this.requests.flatMap(({ imports }) => imports.map(([, as]) => as)));
    const uses = [...tokens.all.keys()].filter(
      (i) => tokens.is(i, T.name) && names.has(tokens.text(i)),
    );
    const declarations = uses.filter((i) => tokens.isDeclared(i));
    // The parser lists a scope as it ends, so inner ones come first.
    const scopes = declarations.length > 0 ? parse(tokens.code, false, true, false).scopes : [];
    const shadows = declarations.map((i) => {
      const isVar = [ROLE.declaresVar, ROLE.declaresVarInPattern].includes(
        Number(tokens.all[i].identifierRole),
      );
      const scope = scopes.find(
        (each) =>
          each.startTokenIndex <= i && i < each.endTokenIndex && (each.isFunctionScope || !isVar),
      );
      return {
        name: tokens.text(i),
        start: scope?.startTokenIndex ?? 0,
        end: scope?.endTokenIndex ?? 0,
      };
    });
    for (const i of uses) {
      const name = tokens.text(i);
      const role = tokens.all[i].identifierRole;
      if (role !== ROLE.access && role !== ROLE.shorthand) continue;
      if (shadows.some((each) => each.name === name && each.start <= i && i < each.end)) continue;
      edits.push(
        replace(tokens, i, i, `${role === ROLE.shorthand ? `${name}: ` : ''}__scope.${name}`),
      );
    }
    for (const pair of this.exports) if (names.has(pair[0])) pair[0] = `__scope.${pair[0]}`;
  }

  /** @param {number} first */
  variablesAt(first) {
    const { tokens } = this;
    const names = boundAt(tokens, first);
    const ends = [T.semi, T.eof, T._export, ...DECLARES];
    for (let i = first; !tokens.is(i, ...ends); i = (tokens.partner[i] ?? i) + 1) {
      if (tokens.is(i, T.comma)) names.push(...boundAt(tokens, i + 1));
    }
    return names;
  }
}

/**
 * Returns the body of an async function that does what a module does, given the `__module` and
 * `__scope` of vitest-modules.js.
 * @param {string} code
 */
function toFunctionBody(code) {
  if (!/\b(import|export|vi|vitest)\b/.test(code)) return code.replace(/^#!/, '//');
  const tokens = new Tokens(code);
  const links = new Links(tokens);
  const { edits } = links;
  for (let i = 0; i < tokens.all.length; i++) {
    const isWord = tokens.text(i) === 'import' && !tokens.is(i - 1, T.dot, T.questionDot);
    if (isWord && tokens.is(i + 1, T.dot)) edits.push(replace(tokens, i, i, '__module'));
    else if (!tokens.is(i, T._import, T._export)) continue;
    else if (tokens.is(i + 1, T.parenL)) {
      const isMocked = /^(mock|unmock|doMock|doUnmock)$/.test(tokens.text(i - 2));
      edits.push(replace(tokens, i, i, isMocked ? '' : '__module.import'));
    } else if (tokens.parent[i] >= 0) continue;
    else if (isWord) links.request(i, true);
    else links.export(i);
  }
  links.readImportsFromScope();
  const head = /(?<![\w$.])(?:vi|vitest)\s*\.(?:mock|unmock|hoisted)\(/g;
  const lifted = lift(tokens, edits, head, true).map((name) => `await ${name}();`);
  const getters = links.exports.map(([name, as]) => `${JSON.stringify(as)}: () => ${name}`);
  const isModule = links.requests.length + getters.length > 0;
  const start = `await __module.declare({${getters}}, ${JSON.stringify(links.requests)});`;
  const body = applied(code, edits).replace(/^#!/, '//');
  return `${isModule ? "'use strict';" : ''}${start}${lifted.join('')}await __module.link();${body}`;
}

module.exports = { liftJestMocks, toFunctionBody };
