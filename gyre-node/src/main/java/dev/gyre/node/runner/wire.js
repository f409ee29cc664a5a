'use strict';
// How a test file's process tells its runner of events: each is a marked line of JSON on standard
// output, so that it keeps its place among what the tests print.

const process = require('../process/process');
const { isError } = require('../reflect/kind');

// Taken now, since a test may mock it.
const { nextTick } = process;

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

/** Most events hold only text and numbers, which need no packing. @param {TestEvent} event */
const encode = (event) =>
  JSON.stringify(
    event.data?.details?.error || event.type === 'test:summary' ? pack(event, []) : event,
  );

/** Takes the place of a journal's stream, and writes all the events of one turn at once. */
class Sender {
  #text = '';
  /** @type {PromiseWithResolvers<unknown>} */
  #end = Promise.withResolvers();
  #write = process.stdout.write.bind(process.stdout);

  /** Resolves when all has been written. */
  written = this.#end.promise;

  constructor() {
    process.on('exit', this.#flush);
  }

  #flush = () => {
    const text = this.#text;
    this.#text = '';
    if (text !== '') this.#write(text);
  };

  emit() {}

  /** @param {TestEvent | null} event null after the last */
  push(event) {
    if (event === null) {
      this.#flush();
      this.#write('', this.#end.resolve);
      return;
    }
    if (this.#text === '') nextTick(this.#flush);
    this.#text += `${MARK}${encode(event)}\n`;
  }
}

/**
 * Returns a function that takes the output in pieces, and then nothing at its end.
 * @type {(onText: (text: string) => void, onEvent: (event: TestEvent) => void) => (piece?: string) => void}
 */
function decoder(onText, onEvent) {
  let rest = '';
  return (piece) => {
    const lines = `${rest}${piece ?? ''}`.split('\n');
    rest = /** @type {string} */ (lines.pop());
    for (const line of lines) {
      const at = line.indexOf(MARK);
      if (at !== 0) onText(at < 0 ? `${line}\n` : line.slice(0, at));
      if (at >= 0) onEvent(unpack(JSON.parse(line.slice(at + MARK.length))));
    }
    // A process that was killed may leave half an event.
    const [last] = piece === undefined ? rest.split(MARK) : [];
    if (last) onText(last);
  };
}

module.exports = { Sender, decoder };
