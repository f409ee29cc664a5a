'use strict';
// Tells the conductor of tests and errors, in the same terms for every runner.

const { stripVTControlCharacters } = require('node:util');
const { isOwn } = require('./project');

const conductor = binding('suite');

const LONGEST_MESSAGE = 4_000;
const FRAME = /^\s+at (?:async )?(?:.*? \()?(file:\/\/\/.*?|\/.*?):(\d+):\d+\)?$/gm;

/** Returns the places in the project's own files that a stack names. @param {unknown} stack */
function placesIn(stack) {
  const { toPath } = binding('loader/modules');
  return [...String(stack).matchAll(FRAME)]
    .map(([, name, line]) => ({ file: name[0] === '/' ? name : toPath(name), line: Number(line) }))
    .filter(({ file }) => isOwn(file));
}

/** @type {(stack: unknown, file: string) => number} */
const lineIn = (stack, file) => placesIn(stack).find((place) => place.file === file)?.line ?? 0;

/** @param {any} error */
function wordsFor(error) {
  if (typeof error?.message !== 'string') {
    return typeof error === 'string' ? error : require('../runner/failures').inspect(error);
  }
  const { name, message } = error;
  return name && name !== 'Error' && !message.startsWith(name) ? `${name}: ${message}` : message;
}

/** @type {(error: any, origin?: any) => { message: string, file: string | undefined, line: number }} */
function describe(error, origin) {
  const [place] = [...placesIn(error?.stack), ...placesIn(origin?.stack)];
  const [, callee] = /^(.*) is not a (?:function|constructor)/.exec(error?.message) ?? [];
  const absent = callee && require('../loader/absent').standInFor(callee);
  if (absent) conductor.lacks(`Gyre has no ${absent.name}`);
  if (error?.code === 'ERR_GYRE_UNSUPPORTED') conductor.lacks(String(error.message));
  const message = stripVTControlCharacters(wordsFor(error)).trim().slice(0, LONGEST_MESSAGE);
  return { message, file: place?.file, line: place?.line ?? 0 };
}

/** @param {string} id */
const passed = (id) => conductor.ended(id, 'PASSED', undefined);

/** @param {string} id */
const skipped = (id) => conductor.ended(id, 'SKIPPED', undefined);

/** @type {(id: string, error: unknown, origin?: unknown) => void} */
const failed = (id, error, origin) => conductor.ended(id, 'FAILED', describe(error, origin));

/** @type {(error: unknown, origin?: unknown) => void} */
const troubled = (error, origin) => conductor.troubled(describe(error, origin));

/**
 * Numbers the tests and groups of a runner's tree, and declares the tests if the pass is to.
 * @template T
 * @param {T} top
 * @param {object} tree
 * @param {(node: T) => T[] | undefined} tree.childrenOf in the order in which they run
 * @param {(node: T) => string} tree.titleOf
 * @param {(test: T) => number} tree.lineOf
 * @param {(group: T, kept: T[]) => void} tree.keep is given the children that hold wanted tests
 * @returns {Map<T, string>} the id of each test and the scope of each group that is kept
 */
function select(top, { childrenOf, titleOf, lineOf, keep }) {
  const names = new Map([[top, '']]);
  const describes = conductor.describes();
  let tests = 0;
  /** @type {(group: T, scope: string, parents: string[]) => boolean} */
  function visit(group, scope, parents) {
    const kept = (childrenOf(group) ?? []).filter((child, at) => {
      if (childrenOf(child)) {
        const inner = `${scope}${at}.`;
        return visit(child, inner, [...parents, titleOf(child)]) && names.set(child, inner);
      }
      const id = tests++;
      if (describes) conductor.declared(`${id}`, titleOf(child), parents, scope, lineOf(child));
      return conductor.wants(id) && names.set(child, `${id}`);
    });
    keep(group, kept);
    return kept.length > 0;
  }
  visit(top, '', []);
  return names;
}

module.exports = { failed, lineIn, passed, placesIn, select, skipped, troubled, wordsFor };
