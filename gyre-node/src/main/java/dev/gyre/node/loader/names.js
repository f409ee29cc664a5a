'use strict';
// The names that can be imported from a CommonJS module, found without running it.

const lexer = require('cjs-module-lexer');
const { Module, standIn } = require('./commonjs');

const loader = binding('loader');
const engine = binding('loader/modules');

/** The interpreted lexer is ten times slower than the parser that can cut a file down for it. */
const LARGE = 20_000;

/** @type {(file: string, source?: string) => { exports: string[], reexports: string[] }} */
function scan(file, source) {
  try {
    const code = source ?? loader.read(file);
    return lexer.parse(code.length < LARGE ? code : engine.abridge(code, 'exports'));
  } catch {
    // Running the module will give the better error.
    return { exports: [], reexports: [] };
  }
}

/**
 * Returns the file of a module whose exports another passes on, if it can be scanned in turn.
 * @param {string} request
 * @param {string} from
 */
function follow(request, from) {
  try {
    const file = Module._resolveFilename(request, standIn(from, from));
    return file[0] === '/' && !file.endsWith('.json') && !file.endsWith('.node') ? [file] : [];
  } catch {
    // The require() may be in a branch that never runs.
    return [];
  }
}

/** @type {(root: string, source?: string) => string[]} */
exports.exportNames = (root, source) => {
  /** @type {Set<string>} */
  const names = new Set();
  const files = new Set([root]);
  for (const file of files) {
    const { exports, reexports } = scan(file, file === root ? source : undefined);
    for (const name of exports) names.add(name);
    for (const other of reexports.flatMap((request) => follow(request, file))) files.add(other);
  }
  return [...names];
};
