'use strict';

const assert = require('assert');
const { stripTypeScriptTypes } = require('module');
const { test } = require('../harness');
const { plant } = require('../loader/tree');

/** What stands between « and » must become spaces, and all else must stay. */
function assertBlanks(...samples) {
  for (const marked of samples) {
    const expected = marked.replace(/«(.*?)»/gs, (_, type) => type.replace(/./g, ' '));
    assert.strictEqual(stripTypeScriptTypes(marked.replace(/[«»]/g, '')), expected);
  }
}

test('types become spaces', () => {
  assertBlanks(
    'let a«: A<B<C>>»= b«!» «as D», c«!: 1»;',
    'function f«<T>»(«this: A,» b«?», ...c«: T[]»)«: asserts b is 1» {}',
    'f«<T>»(1); f?.«<T>»(); a < b > c; a ? (b)«: c» => d : e',
    '«export function f(): void;»\r\n// kept\r\n«interface A {\r\n}»\r\nexport function f() {}',
    '«declare enum A { B }»',
    '«export namespace A.B { export type C = 1 }»',
    '«declare global { namespace A { var b: 1 } }»',
  );
});

test('so do imports and exports of types', () => {
  assertBlanks(
    '«import type A from "a";» import type from "b"; import { «type C,» d } from "c"',
    '«export type * from "a";» export { e, «type F as G» }',
    '«import type a = require("a")»',
  );
});

test('so do the modifiers and the declared members of a class', () => {
  assertBlanks(
    '«abstract» class A«<T>» extends B«<T> implements C» { x«?: 1»; «abstract y: 1;» }',
    'class A { «private» static «readonly» a = 1; «declare b: 2;» «[k: string]: 1» }',
  );
});

test('statements stay apart, and arrow functions stay whole', () => {
  const mended = {
    'a\ntype B = 1\n(c)': 'a\n;         \n(c)',
    'if (a) type B = 1\nc': 'if (a) ;         \nc',
    'a as B\n[c]': 'a ;   \n[c]',
    'class A { a = 1\n public [b] }': 'class A { a = 1\n ;      [b] }',
    'class A { get: 1\n b() {} }': 'class A { get;  \n b() {} }',
    '(a):\n B => a': '(a  \n ) => a',
    'async <\nT>(a) => a': 'async (\n   a) => a',
  };
  for (const [code, expected] of Object.entries(mended)) {
    assert.strictEqual(stripTypeScriptTypes(code), expected);
  }
});

test('what would need code is refused by name', () => {
  const refused = {
    'const enum A {}': /enum/,
    'namespace A { export const b = 1 }': /namespace declaration/,
    'declare module A {}': /`module` keyword/,
    'class A { constructor(readonly b) {} }': /parameter property/,
    'import a = require("a")': /import equals/,
    'export = 1': /export assignment/,
    'let a = <B>c': /angle-bracket/,
  };
  for (const [code, message] of Object.entries(refused)) {
    const expected = { name: 'SyntaxError', code: 'ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX', message };
    assert.throws(() => stripTypeScriptTypes(code), expected);
  }
  assert.throws(() => stripTypeScriptTypes('let a: = 1'), {
    code: 'ERR_INVALID_TYPESCRIPT_SYNTAX',
  });
});

test('each kind of file loads by require() and by import', async () => {
  const { require, load } = plant({
    'a.cts': 'const name: string = "a"; exports.name = name;',
    'b.mts': 'export const name: string = "b";',
    'c.ts': 'export const name = "c" as string;',
    'd.ts': 'exports.name = "d" as string;',
  });
  for (const file of ['./a.cts', './b.mts', './c.ts', './d.ts']) {
    assert.strictEqual((await load(file)).name, file[2]);
    assert.strictEqual(require(file).name, file[2]);
  }
});

test('an error has its place in the TypeScript', () => {
  const { require } = plant({
    'a.ts': 'type A = {\n};\nconst a: A = {}; throw new Error();',
    'b.ts': '\n  enum B {}',
    'node_modules/c/index.ts': '',
  });
  assert.throws(() => require('./a.ts'), { stack: /a\.ts:3:24/ });
  assert.throws(() => require('./b.ts'), { stack: /b\.ts:2\n+ {2}enum B \{\}\n {2}\^{9}\n/ });
  assert.throws(() => require('c/index.ts'), {
    code: 'ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING',
  });
});

test('the mode transform compiles enums and parameter properties, with a map', () => {
  const code = 'enum E { A = 2, B }\nclass P { constructor(public x: E) {} }\nnew P(E.B).x;';
  const text = stripTypeScriptTypes(code, {
    mode: 'transform',
    sourceMap: true,
    sourceUrl: 'é.ts',
  });
  assert.strictEqual(require('vm').runInNewContext(text), 3);
  const map = JSON.parse(Buffer.from(text.split('base64,')[1], 'base64'));
  assert.deepStrictEqual(map.sources, ['é.ts']);
});

test('the mode transform never drops what a namespace holds', () => {
  let outcome;
  try {
    const code = 'namespace N { export const a = 1; }\nN.a;';
    outcome = require('vm').runInNewContext(stripTypeScriptTypes(code, { mode: 'transform' }));
  } catch (error) {
    outcome = error.code;
  }
  assert.strictEqual(outcome, process.versions.v8 ? 1 : 'ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX');
});
