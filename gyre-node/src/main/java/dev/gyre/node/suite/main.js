'use strict';
// Does what the conductor's brief says: finds the test files, or runs one in pass after pass.

const { links } = require('../lazy/lazy');
const process = require('../process/process');
const project = require('./project');
const report = require('./report');
const { noteState } = require('./state');

const conductor = binding('suite');

/** @type {Record<RunnerName, () => Driver>} */
const DRIVERS = {
  node: () => require('./node'),
  mocha: () => require('./mocha'),
  jest: () => require('./jest'),
  vitest: () => require('./vitest'),
};

/** @returns {Promise<void>} */
const nextPass = () => new Promise((resolve) => conductor.awaitPass(resolve));

/** @type {(runner: RunnerName, file: string, settings: object) => Promise<void>} */
async function serve(runner, file, settings) {
  /** @type {RunPass} */
  let runPass;
  try {
    runPass = await DRIVERS[runner]().open(file, settings);
  } catch (error) {
    runPass = async () => {
      conductor.lacks(`Gyre cannot start this version or setup of ${runner}`);
      throw error;
    };
  }
  const restoreState = noteState();
  for (;;) {
    await nextPass();
    restoreState();
    project.forgetOwnModules();
    await runPass().catch(report.troubled);
    conductor.finished();
  }
}

/** @type {(runner: RunnerName | undefined, paths: string[]) => Promise<void>} */
async function plan(runner, paths) {
  try {
    for (const group of await require('./plan').plan(runner, paths)) conductor.planned(group);
  } catch (error) {
    const why = `The configuration of the tests cannot be read. ${report.wordsFor(error)}`;
    conductor.refused(error instanceof project.Refusal ? error.message : why);
  }
  process.reallyExit(0);
}

/** @param {NonNullable<ReturnType<typeof conductor.brief>>} brief */
function start({ runner, paths, file, settings, runsEarlierFiles }) {
  const name = /** @type {RunnerName} */ (runner);
  // A child that a test forks must not become a test runner.
  process.execArgv = process.execArgv.filter((flag) => flag !== '--test');
  links.onUnbuilt = (what) => conductor.lacks(`${what} is not supported by Gyre`);
  if (file === undefined) plan(name, paths);
  else serve(name, file, { ...JSON.parse(settings), runsEarlierFiles });
}

module.exports = { start };
