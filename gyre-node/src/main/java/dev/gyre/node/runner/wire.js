'use strict';
// How a test file's process tells its runner of events: each is a marked line of JSON on standard
// output, so that it keeps its place among what the tests print.

const { isError } = require('../reflect/kind');

const MARK = '\0\x01test-event:';
const CUSTOM = Symbol.for('nodejs.util.inspect.custom');

/**
 * What JSON cannot hold goes as the text that inspect() gives.
 * @type {(value: any, above: unknown[]) => unknown}
 */
function pack(value, above) {
  if (value === undefined) return ['undefined'];
  if (value === null || ['string', 'boolean'].includes(typeof value) || Number.isFinite(value))
    return value;
  /** @param {string[]} keys */
  const fields = (keys) => keys.map((key) => [key, pack(value[key], [...above, value])]);
  if (typeof value === 'object' && !above.includes(value) && above.length < 20) {
    if (isError(value)) {
      const keys = Object.keys(value);
      const hidden = ['name', 'message', 'stack', 'cause', 'errors'].filter(
        (key) => key in value && !keys.includes(key),
      );
      return ['error', fields(keys), fields(hidden), value.constructor?.name];
    }
    if (Array.isArray(value)) return ['array', fields(Object.keys(value))];
    const isPlain = [null, Object.prototype].includes(Object.getPrototypeOf(value));
    if (isPlain && !(CUSTOM in value)) return ['object', fields(Object.keys(value))];
  }
  return ['shown', require('./failures').inspect(value)];
}

/** @type {(packed: any) => any} */
function unpack(packed) {
  if (!Array.isArray(packed)) return packed;
  const [kind, shown, hidden = [], className] = packed;
  if (kind === 'undefined') return undefined;
  if (kind === 'shown') return Object.create({ [CUSTOM]: () => shown, toString: () => shown });
  const value = kind === 'error' ? errorNamed(className) : kind === 'array' ? [] : {};
  for (const fields of [hidden, shown]) {
    for (const [key, field] of fields) {
      const property = {
        value: unpack(field),
        writable: true,
        configurable: true,
        enumerable: fields === shown,
      };
      Object.defineProperty(value, key, property);
    }
  }
  return value;
}

/** @param {string} name */
function errorNamed(name = 'Error') {
  const Known = Reflect.get(globalThis, name);
  const isKnown = Known === Error || Known?.prototype instanceof Error;
  return Reflect.construct(Error, [], isKnown ? Known : { [name]: class extends Error {} }[name]);
}

/** @param {AsyncIterable<TestEvent>} events */
async function* encodeAll(events) {
  for await (const event of events) yield `${MARK}${JSON.stringify(pack(event, []))}\n`;
}

/**
 * Returns a function that takes the output in pieces, and then nothing at its end.
 * @type {(onText: (text: string) => void, onEvent: (event: TestEvent) => void) => (piece?: string) => void}
 */
function decoder(onText, onEvent) {
  let rest = '';
  return (piece) => {
    const lines = piece === undefined ? [''] : piece.split(/(?<=\n)/);
    lines[0] = rest + lines[0];
    rest = piece === undefined || piece.endsWith('\n') ? '' : (lines.pop() ?? '');
    for (const line of lines) {
      // A process that was killed may leave half an event.
      const [text, json] = line.split(MARK);
      if (text !== '') onText(text);
      if (json?.endsWith('\n')) onEvent(unpack(JSON.parse(json)));
    }
  };
}

module.exports = { decoder, encodeAll };
