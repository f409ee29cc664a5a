'use strict';
// Transforms a project's files for Jest. Babel and TypeScript take many seconds to load, so they do
// only where the project asks for more than Gyre's own compiler does.

const { join } = require('node:path');
const { cached, compile, realign } = require('./compile');
const project = require('./project');
const { liftJestMocks } = require('./rewrite');

const { toUrl } = binding('loader/modules');

const ONLY_COMPILES = /\/(ts-jest|@swc\/jest|@swc-node\/jest|esbuild-jest|@sucrase\/jest-plugin)\//;
const BABEL_FILES = ['.babelrc', 'babel.config'].flatMap((name) =>
  ['', '.json', '.js', '.cjs', '.mjs', '.cts'].map((ending) => name + ending),
);
const IS_A_MODULE = /^\s*(import\s*[\w{*'"]|export\s)|\bimport\s*[(.]/m;

/** Returns the text of Babel's configuration, if the project has one. */
function babelConfig() {
  const file = project.firstFile(BABEL_FILES);
  return file
    ? project.read(file)
    : JSON.stringify(project.readJson(join(project.root, 'package.json')).babel);
}

/** Tells whether Babel is set to do more than take out types, JSX and new syntax. */
function needsBabel() {
  const usual = /@babel\/(preset-)?(env|typescript|react)\b|\bpresets\b/g;
  return /plugin|preset|extends|require\(|@babel|\/babel/.test(
    `${babelConfig()}`.replace(usual, ''),
  );
}

/** @type {(source: string, file: string) => string} */
function byGyre(source, file) {
  const mayHaveJsx = /<\/|\/>/.test(source) && babelConfig() !== undefined;
  if (/\.c?js$/.test(file) && !IS_A_MODULE.test(source) && !mayHaveJsx)
    return liftJestMocks(source);
  const code = compile(source, file, 'commonjs');
  const meta = `({ url: ${JSON.stringify(toUrl(file))}, filename: module.filename, dirname: module.path, jest })`;
  return liftJestMocks(code.replaceAll('import.meta', meta));
}

/**
 * Returns what Jest's runtime needs of a script transformer.
 * @param {any} config
 */
function transformerFor(config) {
  const need = project.requireAt(join(config.rootDir, '_'));
  /** @type {RegExp[]} */
  const ignored = config.transformIgnorePatterns.map(
    (/** @type {string} */ each) => new RegExp(each),
  );
  /** @type {{ pattern: RegExp, path: string, options: any, loaded?: any }[]} */
  const rules = config.transform.map((/** @type {any[]} */ [pattern, path, options]) => ({
    ...{ path, options },
    pattern: new RegExp(pattern),
  }));

  /** @type {(rule: (typeof rules)[0], source: string, file: string, options: object) => string} */
  function apply(rule, source, file, options) {
    const isBabel = rule.path.includes('/babel-jest/');
    const isPlainBabel = isBabel && Object.keys(rule.options ?? {}).length === 0 && !needsBabel();
    if (isPlainBabel || ONLY_COMPILES.test(rule.path)) return byGyre(source, file);
    const transformerConfig = isBabel ? { ...rule.options, retainLines: true } : rule.options;
    if (!rule.loaded) {
      const exports = need(rule.path);
      const main = exports.default ?? exports;
      rule.loaded = main.createTransformer?.(transformerConfig) ?? main;
    }
    const { code, map } = rule.loaded.process(source, file, {
      ...{ ...options, config, transformerConfig, cacheFS: new Map() },
      configString: JSON.stringify(config),
    });
    return map && !isBabel ? realign(code, map) : code;
  }

  /** @type {(file: string, options: object, source: string) => { code: string, originalCode: string }} */
  function transform(file, options, source) {
    const isIgnored = ignored.some((pattern) => pattern.test(file));
    const rule = isIgnored ? undefined : rules.find(({ pattern }) => pattern.test(file));
    const code = rule
      ? cached(rule.path, file, source, () => apply(rule, source, file, options))
      : source;
    return { code: code.replace(/^\uFEFF?#!/, '//'), originalCode: source };
  }

  return {
    transform,
    /** @type {(file: string, options: object, source: string) => string} */
    transformJson: (_, __, source) => source,
    canTransformSync: () => true,
  };
}

module.exports = { transformerFor };
