'use strict';
// The ends of the chains of hooks: Gyre's own resolve and load, in the form that hooks see.

const { Module } = require('./commonjs');
const { formatAt, sourceAt, textOf } = require('./sources');

const loader = binding('loader');
const engine = binding('loader/modules');

/**
 * @template T
 * @param {unknown} conditions what a hook passed on
 * @param {() => T} find
 * @returns {T}
 */
function under(conditions, find) {
  if (conditions === undefined) return find();
  if (!Array.isArray(conditions)) {
    throw require('../errors/errors').invalidArgValue(
      'conditions',
      conditions,
      'expected an array',
    );
  }
  const { _pathCache } = Module;
  Module._pathCache = Object.create(null);
  try {
    return loader.under(conditions.map(String), find);
  } finally {
    Module._pathCache = _pathCache;
  }
}

/**
 * @param {string} specifier
 * @param {ResolveContext} context
 * @returns {Resolved}
 */
function resolve(specifier, { parentURL, conditions }) {
  // Only a hook can have loaded such a parent.
  const isRemote = /^\.{0,2}\//.test(specifier) && !/^file:/.test(parentURL ?? 'file:');
  const remote = isRemote ? URL.parse(specifier, parentURL) : null;
  if (remote) return { url: remote.href };
  const url = under(conditions, () =>
    parentURL === undefined
      ? engine.resolveMain(`${specifier}`)
      : engine.resolve(`${specifier}`, `${parentURL}`),
  );
  try {
    return { url, format: formatAt(url) };
  } catch {
    // A load hook may know the format.
    return { url };
  }
}

/**
 * @param {string} url
 * @param {string} code
 */
function formatBySyntax(url, code) {
  try {
    loader.compile(code, engine.toPath(url));
    return 'commonjs';
  } catch {
    return 'module';
  }
}

/**
 * @param {string} url
 * @param {LoadContext} context
 * @returns {Loaded}
 */
function load(url, { format: hint, importAttributes = {} }) {
  let format = /^(node|java):/.test(url) ? 'builtin' : (hint ?? formatAt(url));
  require('./refusals').checkAttributes(importAttributes, format === 'json', url);
  if (format === 'builtin') return { format, responseURL: url, source: null };
  const source = sourceAt(url, format);
  if (format === 'typescript') {
    const code = require('../typescript/typescript').stripModule(textOf(source), url);
    format = `${formatBySyntax(url, code)}-typescript`;
  }
  format ??= formatBySyntax(url, textOf(source));
  return { format, responseURL: url, source: require('../buffer/buffer').Buffer.from(source) };
}

module.exports = { load, resolve, under };
