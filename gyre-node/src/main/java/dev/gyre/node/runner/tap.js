'use strict';
// The Test Anything Protocol, version 13, with each result's details as YAML.

const { inspect } = require('../inspect/inspect');
const { isError, kindOf } = require('../reflect/kind');

/** With these, the failure itself says too little, and its cause is shown. */
const WRAPPERS = ['testCodeFailure', 'hookFailed', 'uncaughtException', 'unhandledRejection'];

/** @type {Record<string, string>} */
const ESCAPES = { '\b': '\\b', '\f': '\\f', '\t': '\\t', '\n': '\\n', '\r': '\\r', '\v': '\\v' };

/** @param {unknown} text */
const escape = (text) =>
  String(text)
    .replace(/[\b\f\t\n\r\v]/g, (character) => ESCAPES[character])
    .replace(/[\\#]/g, '\\$&');

/** @type {(pad: string, key: string, value: any, above: unknown[]) => string} */
function field(pad, key, value, above) {
  if (value === undefined) return '';
  if (value === null) return `${pad}${key}: ~\n`;
  if (typeof value === 'string' && /[\r\n]/.test(value)) {
    return `${pad}${key}: |-\n${value
      .split(/\r?\n/)
      .map((line) => `${pad}  ${line}\n`)
      .join('')}`;
  }
  if (typeof value !== 'object')
    return `${pad}${key}: ${inspect(value, { breakLength: Infinity })}\n`;
  if (above.includes(value)) return `${pad}${key}: <Circular>\n`;
  if (kindOf(value) === 'Date') return `${pad}${key}: ${value.toJSON()}\n`;
  return `${pad}${key}:\n${fields(`${pad}  `, value, [...above, value])}`;
}

/** @type {(pad: string, object: any, above: unknown[]) => string} */
function fields(pad, object, above) {
  const own = Object.entries(object).filter(
    ([key]) => !isError(object) || (key !== 'cause' && key !== 'code'),
  );
  const text = own.map(([key, value]) => field(pad, key, value, above)).join('');
  if (!isError(object)) return text;

  const { cause, failureType, message } = /** @type {TestFailure} */ (object);
  const showsCause = WRAPPERS.includes(failureType) && isError(cause);
  const source = /** @type {any} */ (
    showsCause || (failureType === 'testAborted' && isError(cause)) ? cause : object
  );
  const isAssertion = 'expected' in source && 'actual' in source;
  const frames = String(source.stack ?? '')
    .split('\n')
    .filter((line) => /^ {4}at /.test(line));
  const shown = {
    error:
      (failureType === 'hookFailed' && typeof cause === 'string' ? message : source.message) ??
      '<unknown error>',
    code: source.code ?? Object(object).code,
    name: source.name === 'Error' ? undefined : source.name,
    ...(isAssertion && {
      expected: source.expected,
      actual: source.actual,
      operator: source.operator,
    }),
  };
  const stack = frames.map((line) => `${pad}  ${line.slice('    at '.length)}\n`).join('');
  return text + fields(pad, shown, above) + (stack && `${pad}stack: |-\n${stack}`);
}

/** @param {TestEvent['data']} data */
function directive({ skip, todo, expectFailure }) {
  const [word, reason] = skip
    ? ['SKIP', skip]
    : todo
      ? ['TODO', todo]
      : ['EXPECTED FAILURE', expectFailure];
  return reason ? ` # ${word}${reason === true ? '' : ` ${escape(reason)}`}` : '';
}

/** @param {AsyncIterable<TestEvent>} events */
async function* tap(events) {
  yield 'TAP version 13\n';
  for await (const { type, data } of events) {
    const pad = '    '.repeat(data?.nesting ?? 0);
    if (type === 'test:start') yield `${pad}# Subtest: ${escape(data.name)}\n`;
    else if (type === 'test:plan') yield `${pad}1..${data.count}\n`;
    else if (type === 'test:diagnostic') yield `${pad}# ${escape(data.message)}\n`;
    else if (type === 'test:stdout' || type === 'test:stderr') {
      for (const line of data.message.split(/\r?\n/)) if (line !== '') yield `# ${escape(line)}\n`;
    } else if (type === 'test:pass' || type === 'test:fail') {
      const { duration_ms, error, type: kind } = data.details;
      const location = error && data.file ? `${data.file}:${data.line}:${data.column}` : undefined;
      const inner = `${pad}  `;
      yield `${pad}${type === 'test:pass' ? '' : 'not '}ok ${data.testNumber} - ${escape(data.name)}${directive(data)}\n`;
      const details = fields(inner, { duration_ms, type: kind, location }, []);
      yield `${inner}---\n${details}${error ? fields(inner, error, [error]) : ''}${inner}...\n`;
    }
  }
}

module.exports = { tap };
