// node-inspect-extracted is published only as a minified webpack bundle, whose other modules imitate
// V8 for browsers. This keeps the one module that formats values, and links it to
// inspect/support.js instead. Each edit must match exactly once, so an upgrade fails loudly.
//
// It cannot be used as it is: its stand-ins cannot see a promise's state or an iterator's entries,
// and it has no seam by which to replace them.
import { readFileSync } from 'node:fs';
import ts from 'typescript';

/** The first and last text of the module to keep. */
const MODULE = ['const r=n(80),{AggregateError:', 'Wr(t)},Proxy:Me}'];

/** Each edit is the first and last text of what goes, and what comes in its place. */
const EDITS = [
  // What the library's stand-ins got wrong.
  ['An=new Mt(', '$/,t)))', 'An=support.languageClasses'],
  [
    'if(_e("config")',
    't<=262141)}',
    'Mn=(text,styled=true)=>support.widthOf(styled?Cr(text):text);',
  ],
  ['n(308)', '.hexSlice', 'support.hexSlice'],
  ['return Pn=Pn||n(613),"string"', 'Pn.URL', 'return support.isURLInstance(t)'],
  ['return xn=xn||gt(', '-1===xn[t])', 'return t'],
  ['new r[o](e)', '', 'new globalThis[o](e)'],
  ['Tn=new Lt(', '', 'Tn=support.pattern('],
  [
    't.exports={',
    'Proxy:Me}',
    'module.exports={inspect:Nn,formatArguments:Nr,widthOf:Mn,stripVTControlCharacters:Cr}',
  ],
  // Its keys are indices, which this engine finds sooner in an array.
  ['budget:{}', '', 'budget:[]'],
  // The engine keeps no list of a weak collection's entries, so they are always unknown.
  ['t.showHidden?Ar:Sr', '', 'Sr'],
  ['t.showHidden?vr:Sr', '', 'Sr'],
  // Where the library follows a later Node than 24.
  ['if(0!==s)for(let e=0;e<s;e++)u=', '"special")}`;', ''],
  ['regexp:function t(e){', 'c(e.slice(r)),n}', 'regexp:"red"'],
  [',Nn.styles.regexp.colors=[', 'colors.slice()', ''],
  [
    'if(""!==e){const n=Jt(e,".")',
    '[${e}] `}',
    'if(support.showsTag(t,e))return`${t}${r} [${e}] `;',
  ],
  ['!$t(t,"error")', 'b(o,"suppressed"),', ''],
];

/**
 * Returns the offsets of the text that starts and ends so.
 * @param {string} source
 * @param {string[]} ends
 */
function locate(source, [first, last]) {
  const start = source.indexOf(first);
  const end = source.indexOf(last, start + first.length);
  if (start < 0 || end < 0 || source.includes(first, start + 1)) {
    throw new Error(`node-inspect-extracted has changed: expected one ${first} ... ${last}`);
  }
  return [start, end + last.length];
}

/**
 * Returns the expression for one of Node's names for a built-in, such as ArrayPrototypePush.
 * @param {string} name
 */
function builtIn(name) {
  const parts =
    /^(ArrayBuffer|TypedArray|BigInt|DataView|RegExp|JSON|Uint8Array|Weak(?:Map|Set)|[A-Z][a-z]+(?:Error)?)(Prototype)?(.*)$/;
  const [, owner, prototype, rest] = parts.exec(name) ?? [];
  if (
    owner === undefined ||
    owner === 'Safe' ||
    /^RegExpPrototype(Exec|Symbol)|Apply$/.test(name)
  ) {
    return name === 'ReflectApply' ? 'Reflect.apply' : `support.${name}`;
  }
  const type = owner === 'TypedArray' ? 'Object.getPrototypeOf(Int8Array)' : owner;
  const holder = prototype ? `${type}.prototype` : type;
  if (rest === '') return holder;
  /** @param {string} word */
  const lower = (word) => word[0].toLowerCase() + word.slice(1);
  if (!prototype) return `${holder}.${lower(rest)}`;
  const [, getter, symbol, member] = /^(Get(?!Time))?(Symbol)?(.+)$/.exec(rest) ?? [];
  const key = symbol ? `Symbol.${lower(member)}` : `"${lower(member)}"`;
  const method = getter
    ? `Object.getOwnPropertyDescriptor(${holder},${key}).get`
    : `${holder}[${key}]`;
  return `support.uncurryThis(${method})`;
}

/**
 * The library copies a thousand built-ins to use a hundred. This names just those.
 * @param {string} source
 */
function nameBuiltIns(source) {
  const [start, end] = locate(source, ['const r=n(80),{', '}=r']);
  const pairs = source.slice(source.indexOf('{', start) + 1, end - '}=r'.length).split(',');
  const declarations = pairs.map((pair) => {
    const [name, alias] = pair.split(':');
    return `${alias}=${builtIn(name)}`;
  });
  return `const ${declarations.join(',')}${source.slice(end)}`;
}

/**
 * Even an unused literal would load the regular expression engine, which is slow on a cold JVM.
 * @param {string} source
 */
function deferRegExps(source) {
  const file = ts.createSourceFile('inspect.js', source, ts.ScriptTarget.Latest);
  /** @type {ts.RegularExpressionLiteral[]} */
  const literals = [];
  /** @param {ts.Node} node */
  const visit = (node) => {
    if (ts.isRegularExpressionLiteral(node)) literals.push(node);
    ts.forEachChild(node, visit);
  };
  visit(file);
  return literals.reduceRight((text, literal) => {
    const slash = literal.text.lastIndexOf('/');
    const args = [literal.text.slice(1, slash), literal.text.slice(slash + 1)];
    const call = ` support.pattern(${JSON.stringify(args).slice(1, -1)})`;
    return text.slice(0, literal.getStart(file)) + call + text.slice(literal.end);
  }, source);
}

/** @param {string} bundle */
function extract(bundle) {
  let source = bundle.slice(...locate(bundle, MODULE));
  for (const edit of EDITS) {
    const [start, end] = locate(source, edit);
    source = source.slice(0, start) + edit[2] + source.slice(end);
  }
  const link = '"use strict";const support=require("inspect-support"),n=support.module;';
  return link + deferRegExps(nameBuiltIns(source));
}

/** @type {import('../bundle.mjs').Library} */
export default {
  name: 'node-inspect-extracted',
  entry: './node_modules/node-inspect-extracted/dist/inspect.js',
  replace: { 'inspect-support': 'inspect/support' },
  plugins: [
    {
      name: 'extract-inspect',
      setup(bundler) {
        bundler.onLoad({ filter: /inspect\.js$/ }, ({ path }) => ({
          contents: extract(readFileSync(path, 'utf8')),
        }));
      },
    },
  ],
};
