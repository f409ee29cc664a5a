'use strict';
// The run that belongs to the process: it prints its reports, and sets the exit code.

const { invalidArgValue } = require('../errors/errors');
const process = require('../process/process');
const { Journal } = require('./journal');
const { Root } = require('./root');
const { flags, isChild, isCommand, settingsFromFlags } = require('./settings');

const REPORTER_FAILED = 7;

/** @param {string} name of a built-in reporter, or a module */
async function loadReporter(name) {
  const builtIn = require('./reporters');
  if (Object.hasOwn(builtIn, name)) return Reflect.get(builtIn, name);
  const module = Object(
    await require('../loader/esm').importFrom(name, `${process.cwd()}/[reporter]`, {}),
  );
  const reporter = module.default ?? module;
  const isClass = reporter.prototype && Object.hasOwn(reporter.prototype, 'constructor');
  if (typeof reporter === 'function' || typeof reporter.pipe === 'function') {
    return isClass ? new reporter() : reporter;
  }
  throw require('../errors/errors').invalidArgType(name, ['function', 'stream'], reporter);
}

/** @param {unknown} error */
function giveUp(error) {
  process.stderr.write(`${require('../inspect/inspect').inspect(error)}\n`);
  process.exit(REPORTER_FAILED);
}

/**
 * Returns a promise for when all has been written.
 * @type {(events: import('node:stream').Readable, reporter: any, destination: string) => Promise<unknown>}
 */
function report(events, reporter, destination) {
  const isStandard = destination === 'stdout' || destination === 'stderr';
  /** @type {NodeJS.WritableStream} */
  const sink = isStandard
    ? process[destination]
    : require('node:fs').createWriteStream(destination);
  const stage = reporter === require('./spec').spec ? reporter() : reporter;
  const text = events.pipe(stage.pipe ? stage : require('node:stream').Duplex.from(stage));
  text.on('error', giveUp).pipe(sink);
  return new Promise((resolve) => {
    if (isStandard) text.on('end', () => sink.write('', resolve));
    else sink.on('error', giveUp).on('close', resolve);
  });
}

/** @param {TestSettings} settings */
function startReporting(settings) {
  /** @type {(string[] | undefined)[]} */
  const [given = [], destinations = given.length < 2 ? ['stdout'] : []] = isChild()
    ? []
    : [flags['test-reporter'], flags['test-reporter-destination']];
  const names = given.length === 0 && !flags['test-reporter-destination'] ? ['spec'] : given;
  if (!isChild() && names.length !== destinations.length) {
    const reason = "must match the number of specified '--test-reporter-destination'";
    throw invalidArgValue('--test-reporter', names, reason);
  }
  const sender = isChild() ? new (require('./wire').Sender)() : undefined;
  const journal = new Journal(sender);
  const root = new Root(settings, isCommand ? undefined : process.argv[1], journal);
  root.isPart = isChild();
  root.closers.push(() => journal.success || (process.exitCode = 1));
  /** @param {unknown[]} reporters */
  const connect = (reporters) => {
    const written = reporters.map((each, at) => report(journal.stream, each, destinations[at]));
    root.closers.push(() => Promise.all(written));
  };
  if (sender) root.closers.push(() => sender.written);
  else root.holdFor(Promise.all(names.map(loadReporter)).then(connect).catch(giveUp));
  return root;
}

/** @type {InstanceType<typeof Root> | undefined} */
let own;

/** The root of the tests that the program declares. */
function processRoot() {
  if (own === undefined) (own = startReporting(settingsFromFlags())).ownProcess();
  return own;
}

/** Has the tests that are declared from now on belong to another root. @param {InstanceType<typeof Root>} root */
function useRoot(root) {
  (own = root).ownProcess();
}

module.exports = { processRoot, startReporting, useRoot };
