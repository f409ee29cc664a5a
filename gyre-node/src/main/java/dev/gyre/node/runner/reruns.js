'use strict';
// Remembers, from one run to the next, which tests have passed, so that only the others run again.

const { readFileSync, writeFileSync } = require('node:fs');
const { relative, resolve } = require('node:path');
const { invalidArgValue } = require('../errors/errors');

/**
 * @typedef {{ name: string, passed_on_attempt: number, children?: Subtest[] }} Pass
 * @typedef {{ name: string, place?: TestPlace, skip?: unknown, todo?: unknown }} Subtest
 * @typedef {InstanceType<typeof import('./execution').Execution>} Execution
 */

/** @type {(file: string) => Record<string, Pass>[]} */
function readAttempts(file) {
  let attempts;
  try {
    attempts = JSON.parse(readFileSync(file, 'utf8').trim() || '[]');
  } catch (error) {
    if (Object(error).code === 'ENOENT') return [];
    if (!(error instanceof SyntaxError)) throw error;
  }
  if (Array.isArray(attempts) && attempts.every((each) => Object(each) === each)) return attempts;
  throw invalidArgValue('--test-rerun-failures', file, 'is not a valid rerun file');
}

class Reruns {
  /** @type {Map<string, number>} How many tests each place has declared. */
  #counts = new Map();
  /** @type {Record<string, Pass>} */
  #passes = {};
  #attempts;
  #cwd;

  /**
   * @param {string} file
   * @param {string} cwd
   */
  constructor(file, cwd) {
    this.file = resolve(cwd, file);
    this.#cwd = cwd;
    this.#attempts = readAttempts(this.file);
    this.attempt = this.#attempts.length;
  }

  /**
   * Gives a test its key, and finds its earlier pass. One that a helper declares is told apart by
   * the file under test as well.
   * @param {Execution['node']} node
   * @returns {{ key: string, pass?: Pass } | undefined}
   */
  enter({ name, place, filePath }) {
    if (place === undefined) return undefined;
    const files = [...new Set([filePath ?? place.file, place.file])];
    const where = `${files.map((each) => relative(this.#cwd, each)).join(' > ')}:${place.line}:${place.column}`;
    const count = this.#counts.get(where) ?? 0;
    this.#counts.set(where, count + 1);
    const key = count === 0 ? where : `${where}:(${count})`;
    const pass = this.#attempts.at(-1)?.[key];
    return { key, pass: pass?.name === name ? pass : undefined };
  }

  /**
   * Returns what the details of a result gain. They may go to another process, which keeps the file.
   * @param {Execution} execution
   */
  detailsOf({ rerun, children, error, skip, todo }) {
    const { attempt } = this;
    if (rerun === undefined || error || skip || todo) return { attempt };
    const subtests = children.map(({ node: { name, place }, skip, todo }) => ({
      ...{ name, place, skip, todo },
    }));
    return {
      attempt,
      ...(rerun.pass && { passed_on_attempt: rerun.pass.passed_on_attempt }),
      rerun: { key: rerun.key, children: subtests.length > 0 ? subtests : undefined },
    };
  }

  /** @param {Record<string, any>} data of a `test:pass` */
  passed({ name, details: { rerun, passed_on_attempt = this.attempt } }) {
    if (rerun) this.#passes[rerun.key] = { name, children: rerun.children, passed_on_attempt };
  }

  save() {
    writeFileSync(this.file, JSON.stringify([...this.#attempts, this.#passes], null, 2));
  }
}

module.exports = { Reruns };
