'use strict';
// Decides which files are tests, and which runner runs each with which settings.

const { join } = require('node:path');
const process = require('../process/process');
const project = require('./project');
const { callsOf } = require('./scripts');

/** @type {Record<RunnerName, () => Planner>} */
const PLANNERS = {
  vitest: () => require('./vitest-config'),
  jest: () => require('./jest-config'),
  mocha: () => require('./mocha-config'),
  node: () => require('./node-config'),
};

/** @type {RunnerName[]} */
const PACKAGED = ['vitest', 'jest', 'mocha'];

const SCRIPT = /\.[cm]?[jt]sx?$/;
const NAMED_AS_A_TEST = /(^|[/._-])(test|spec)s?[._-][^/]*$/;

/** The flags that mean the same to Gyre. The drivers act on those that load modules. */
const PASSED_ON =
  /^--(env-file|conditions|expose-gc|no-warnings|test-(only|timeout|name-pattern|skip-pattern))/;

/** @type {(runner: RunnerName) => RunnerCall} */
const plainCall = (runner) => ({ runner, args: [], flags: [], env: {} });

/** Nothing but a file's own imports says that this is its runner. */
const GUESS = plainCall('node');

/** Returns the runner that a file names in its imports. @param {string} file */
function runnerNamedIn(file) {
  const [, name] =
    /(?:from|require\s*\(|import)\s*['"](node:test|vitest|@jest\/globals)['"]/.exec(
      project.read(file),
    ) ?? [];
  return /** @type {RunnerName | undefined} */ (
    { 'node:test': 'node', vitest: 'vitest', '@jest/globals': 'jest' }[name]
  );
}

/**
 * Returns the calls of `npm test`, and then the others that the project may mean.
 * @param {RunnerName | undefined} only
 */
function findCalls(only) {
  const manifest = project.readJson(join(project.root, 'package.json'));
  const { scripts = {} } = manifest;
  const fits = (/** @type {RunnerCall} */ call) => only === undefined || call.runner === only;
  const usual = callsOf(scripts, 'test').filter(fits);
  const others = Object.keys(scripts)
    .filter((name) => /test|spec|unit|mocha|jest/.test(name) && !/watch|debug|bench/.test(name))
    .flatMap((name) => callsOf(scripts, name))
    .filter(fits);
  const declared = { ...manifest.dependencies, ...manifest.devDependencies, ...manifest };
  const named = only ? [only] : PACKAGED.filter((name) => name in declared);
  const unscripted = named.filter((name) => !others.some(({ runner }) => runner === name));
  const rest = [...others, ...unscripted.map(plainCall)];
  if (rest.length > 0) return { usual, rest };
  // In a workspace the runner may be the top package's.
  const installed = PACKAGED.filter((name) => project.findPackage(name)).slice(0, 1);
  return { usual, rest: [...installed.map(plainCall), GUESS] };
}

/** @returns {never} */
function noRunner() {
  throw new project.Refusal(
    `No tests for node:test were found, and ${project.root} has no Mocha, Jest or Vitest.`,
  );
}

/** Returns what a path stands for, if no configuration claims any of it. @param {string} path */
function testsAt(path) {
  if (project.isFile(path)) return [path];
  const files = project
    .filesIn(path)
    .filter((file) => SCRIPT.test(file) && project.declaresTests(file));
  const named = files.filter((file) => NAMED_AS_A_TEST.test(file));
  return named.length > 0 ? named : files;
}

/**
 * @param {RunnerName | undefined} only
 * @param {string[]} paths absolute, of files and folders that exist
 */
async function plan(only, paths) {
  const { usual, rest } = findCalls(only);
  /** @type {{ runner: string, files: string[], flags: string[], env: string[], settings: string }[]} */
  const groups = [];
  /** @type {Set<string>} */
  const claimed = new Set();
  /** @type {(file: string, path: string) => boolean} */
  const isAt = (file, path) => file === path || file.startsWith(`${path}/`);
  const unclaimed = () => paths.filter((path) => ![...claimed].some((file) => isAt(file, path)));

  /** @type {(call: RunnerCall, choose: (found: string[]) => string[]) => Promise<void>} */
  async function add(call, choose) {
    Object.assign(process.env, call.env);
    for (const { files, settings } of await PLANNERS[call.runner]().plan(call, choose)) {
      const flags = call.flags.filter((flag) => PASSED_ON.test(flag));
      const fresh = files.filter((file) => !claimed.has(file) && claimed.add(file));
      const env = Object.entries(call.env).map((pair) => pair.join('='));
      groups.push({
        runner: call.runner,
        files: fresh,
        flags,
        env,
        settings: JSON.stringify(settings),
      });
    }
  }

  const calls = paths.length > 0 ? [...usual, ...rest] : usual.length > 0 ? usual : rest;
  const distinct = new Map(calls.map((call) => [JSON.stringify(call), call]));
  for (const call of distinct.values()) {
    const isSettled = paths.length > 0 && paths.every((path) => claimed.has(path));
    if (isSettled) break;
    await add(call, (found) =>
      found.filter(
        (file) =>
          !claimed.has(file) &&
          (paths.length === 0 || paths.some((path) => isAt(file, path))) &&
          (only !== undefined ||
            (runnerNamedIn(file) ?? (call !== GUESS && call.runner)) === call.runner),
      ),
    );
  }
  const left = Map.groupBy(
    unclaimed().flatMap(testsAt),
    (file) => only ?? runnerNamedIn(file) ?? (calls[0] === GUESS ? noRunner() : calls[0].runner),
  );
  for (const [runner, files] of left) {
    await add(calls.find((call) => call.runner === runner) ?? plainCall(runner), () => files);
  }
  return claimed.size === 0 && calls[0] === GUESS ? noRunner() : groups;
}

module.exports = { plan };
