'use strict';
// Finds the commands that start a test runner in the scripts of a package.json.

const { basename } = require('node:path');

/** @type {Record<string, RunnerName>} */
const COMMANDS = { mocha: 'mocha', _mocha: 'mocha', jest: 'jest', vitest: 'vitest' };
const WORD = /&&|\|\|?|[;&]|(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s"'&|;\\])+/g;
const TAKES_A_VALUE =
  /^(-[rC]|--(require|import|(experimental-)?loader|conditions|env-file.*|test-(name-pattern|skip-pattern|timeout|reporter.*|concurrency|shard|isolation|global-setup|coverage-.*)))$/;

/** Returns the words of each command, as a shell would split them. @param {string} script */
function commandsIn(script) {
  /** @type {string[][]} */
  const commands = [[]];
  for (const [word] of script.matchAll(WORD)) {
    if (/^[&|;]/.test(word)) commands.push([]);
    else commands.at(-1)?.push(word.replace(/"((?:\\.|[^"\\])*)"|'([^']*)'|\\(.)/g, '$1$2$3'));
  }
  return commands;
}

/** Splits Node's arguments into flags, each as one word, and the rest. @param {string[]} words */
function splitFlags(words) {
  const flags = [];
  const args = [];
  for (let at = 0; at < words.length; at++) {
    const name = { '-r': '--require', '-C': '--conditions' }[words[at]] ?? words[at];
    if (TAKES_A_VALUE.test(name)) flags.push(`${name}=${words[++at]}`);
    else if (name.startsWith('-')) flags.push(name);
    else args.push(name);
  }
  return { flags, args };
}

/**
 * @param {string[]} words
 * @returns {RunnerCall | undefined}
 */
function callIn(words) {
  const names = words.map((word) => basename(word).replace(/\.[cm]?js$/, ''));
  const at = names.findIndex((name) => Object.hasOwn(COMMANDS, name));
  const node = names.findIndex((name) => name === 'node' || name === 'tsx');
  const isNodeTest = node >= 0 && words.includes('--test');
  if (at < 0 && !isNodeTest) return undefined;
  const settings = words.slice(0, isNodeTest ? node : at).map((word) => /^(\w+)=(.*)/.exec(word));
  const { NODE_OPTIONS = '', ...env } = Object.fromEntries(
    settings.flatMap((match) => (match ? [match.slice(1)] : [])),
  );
  const own = splitFlags(node < 0 ? [] : words.slice(node + 1, isNodeTest ? undefined : at));
  const flags = [...splitFlags(commandsIn(NODE_OPTIONS)[0]).flags, ...own.flags];
  if (names[node] === 'tsx') flags.unshift('--import=tsx');
  return isNodeTest
    ? { runner: 'node', args: own.args, flags, env }
    : { runner: COMMANDS[names[at]], args: words.slice(at + 1), flags, env };
}

/**
 * Returns the calls that a script makes, itself or through other scripts.
 * @param {Record<string, string>} scripts
 * @param {string} name
 * @param {string[]} [callers]
 * @returns {RunnerCall[]}
 */
function callsOf(scripts, name, callers = []) {
  if (typeof scripts[name] !== 'string' || callers.includes(name)) return [];
  return commandsIn(scripts[name]).flatMap((words) => {
    const at = words.findIndex((word) => /^(npm|yarn|pnpm|run-[sp]|npm-run-all)$/.test(word));
    const others = at < 0 ? [] : words.slice(at + 1).filter((word) => Object.hasOwn(scripts, word));
    if (others.length === 0) return callIn(words) ?? [];
    return others.flatMap((other) => callsOf(scripts, other, [...callers, name]));
  });
}

/**
 * Returns the value of each use of an option.
 * @type {(args: string[], ...names: string[]) => string[]}
 */
const valuesOf = (args, ...names) =>
  args.flatMap((word, at) => {
    const [, name, value] = /^([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
    return names.includes(name) ? [value ?? args[at + 1]] : [];
  });

module.exports = { callsOf, valuesOf };
