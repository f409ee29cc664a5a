'use strict';
// The two reporters for people: spec, with a line for each test, and dot, with a character.

const { Transform } = require('node:stream');
const { streamHasColors } = require('../console/colors');
const process = require('../process/process');

/** @typedef {TestEvent['data']} Data */

const COLORS = { red: 31, green: 32, yellow: 33, blue: 34, gray: 90 };
const LEVELS = /** @type {const} */ ({ info: 'blue', warn: 'yellow', error: 'red' });

const hasColors = () => streamHasColors(process.stdout);

/** @type {(color: keyof typeof COLORS, text: string, end?: number) => string} */
const paint = (color, text, end = 39) =>
  hasColors() ? `\x1b[${COLORS[color]}m${text}\x1b[${end}m` : text;

/** @param {number} nesting */
const indent = (nesting) => '  '.repeat(nesting);

/** @param {Data} data */
function resultLine({ name, details, skip, todo, expectFailure }) {
  const time = details.duration_ms ? ` ${paint('gray', `(${details.duration_ms}ms)`)}` : '';
  const title = `${name}${time}`;
  if (skip) return paint('gray', `\ufe63 ${title} # ${skip === true ? 'SKIP' : skip}`);
  const note = todo
    ? ` # ${todo === true ? 'TODO' : todo}`
    : expectFailure
      ? ' # EXPECTED FAILURE'
      : '';
  if (!details.error) return paint('green', `✔ ${title}${note}`);
  return todo ? paint('yellow', `⚠ ${title}${note}`) : paint('red', `✖ ${title}${note}`);
}

/** @param {Data} data */
function failureText(data) {
  const { error } = data.details;
  const cause = error.code === 'ERR_TEST_FAILURE' ? error.cause : error;
  const shown = require('./failures').inspect(cause, {
    colors: hasColors(),
    breakLength: Infinity,
  });
  return `${resultLine(data)}\n  ${shown.split(/\r?\n/).join('\n  ')}\n`;
}

/** @param {Data} data */
const placeOf = ({ file, line, column }) =>
  `${require('node:path').relative(process.cwd(), file)}:${line}:${column}`;

/** @param {Data[]} failures */
function failureList(failures) {
  const entries = failures.map(
    (data) => `${data.file ? `test at ${placeOf(data)}\n` : ''}${failureText(data)}`,
  );
  return entries.length === 0
    ? ''
    : `\n${paint('red', '✖ failing tests:')}\n\n${entries.join('\n')}`;
}

/** Returns a stream from events to text. It may be called with `new`. */
function spec() {
  /** @type {Data[]} Those that have started, and have no heading yet. */
  const started = [];
  /** @type {Data[]} */
  const failures = [];

  /** @param {TestEvent} event */
  function textOf({ type, data }) {
    switch (type) {
      case 'test:start':
        return void started.push(data);
      case 'test:pass':
      case 'test:fail': {
        if (type === 'test:fail' && data.details.error?.failureType !== 'subtestsFailed')
          failures.push(data);
        const headings = started.splice(0).filter(({ nesting }) => nesting < data.nesting);
        const lines = headings.map(({ nesting, name }) => `${indent(nesting)}▶ ${name}\n`);
        return `${lines.join('')}${indent(data.nesting)}${resultLine(data)}\n`;
      }
      case 'test:stdout':
      case 'test:stderr':
        return data.message;
      case 'test:diagnostic':
        return `${paint(Reflect.get(LEVELS, data.level) ?? 'blue', `${indent(data.nesting)}ℹ ${data.message}`)}\n`;
      case 'test:interrupted': {
        const lines = data.tests.map((/** @type {Data} */ test) =>
          paint('yellow', `⚠ ${test.name}${test.file ? ` (${placeOf(test)})` : ''}`),
        );
        return `\n${paint('yellow', 'Interrupted while running:')}\n\n${lines.join('\n')}\n`;
      }
      case 'test:watch:drained':
        return failureList(failures.splice(0));
    }
  }

  return new Transform({
    writableObjectMode: true,
    transform: (event, _, done) => done(null, textOf(event)),
    flush: (done) => done(null, failureList(failures)),
  });
}

/** @param {AsyncIterable<TestEvent>} events */
async function* dot(events) {
  /** @type {Data[]} */
  const failures = [];
  let column = 0;
  for await (const { type, data } of events) {
    if (type !== 'test:pass' && type !== 'test:fail') continue;
    if (type === 'test:fail') failures.push(data);
    yield type === 'test:pass' ? paint('green', '.', 0) : paint('red', 'X', 0);
    if (++column < Math.max(process.stdout.columns ?? 20, 20)) continue;
    column = 0;
    yield '\n';
  }
  yield '\n';
  if (failures.length > 0) yield `\n${paint('red', 'Failed tests:')}\n\n`;
  for (const data of failures) yield failureText(data);
}

module.exports = { dot, spec };
