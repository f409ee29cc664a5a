'use strict';
// undici's client drives llhttp as a WebAssembly instance. This has the same functions, over Gyre's
// parser, which needs no compiling. A "pointer" to a parser is the object itself.

const native = binding('fetch');

/** @typedef {Record<string, (parser: Parser, ...args: number[]) => number>} Listeners */

/**
 * What a run of the parser returns. A failure is the name of its code, which maps to itself.
 * @type {Record<string, string | number>}
 */
const ERROR = { OK: 0, PAUSED: 21, PAUSED_UPGRADE: 22 };
const { OK, PAUSED_UPGRADE } = ERROR;
/** What the listener for a head may also return. */
const [SKIP_BODY, UPGRADE] = [1, 2];
/** @type {Record<string, string>} */
const ON_TEXT = {
  REASON: 'wasm_on_status',
  NAME: 'wasm_on_header_field',
  VALUE: 'wasm_on_header_value',
};

/** The memory holds the reason for a failure, and then the input. */
const [REASON, INPUT] = [1, 256];
const memory = { buffer: new ArrayBuffer(INPUT) };

class Parser {
  /**
   * Undefined between responses.
   * @type {Token<'ResponseScanner'> | undefined}
   */
  #scanner;
  /** Whether the end of a response without a body has yet to be told. */
  #ending = false;
  #on;
  position = 0;
  reason = '';

  /** @param {Listeners} listeners */
  constructor(listeners) {
    this.#on = listeners;
  }

  /**
   * @param {number} start
   * @param {number} length
   */
  execute(start, length) {
    const end = start + length;
    let result = OK;
    for (this.position = start; result === OK;) {
      if (this.#ending) {
        result = this.#end();
      } else if (this.#scanner) {
        const event = native.scan(this.#scanner, memory.buffer, this.position, end);
        this.position = event[1];
        result = this.#tell(event);
        if (event[0] === 'more') break;
      } else {
        const bytes = new Uint8Array(memory.buffer, 0, end);
        while (bytes[this.position] === 13 || bytes[this.position] === 10) this.position++;
        if (this.position === end) break;
        this.#scanner = native.createScanner();
        result = this.#heed(this.#on.wasm_on_message_begin(this));
      }
    }
    return result;
  }

  finish() {
    if (this.#ending) return this.#end();
    return this.#scanner ? this.#tell(native.finish(this.#scanner)) : OK;
  }

  /** @param {Scanned} event */
  #tell(event) {
    const spans = event[2];
    for (let i = 0; i < spans.length; i += 3) {
      this.#on[ON_TEXT[spans[i]]](this, spans[i + 1], spans[i + 2]);
    }
    switch (event[0]) {
      case 'head': {
        const { 3: status, 4: upgrade, 5: keepAlive, 6: hasBody } = event;
        const answer = this.#on.wasm_on_headers_complete(this, status, +upgrade, +keepAlive);
        if (answer === UPGRADE) return PAUSED_UPGRADE;
        this.#ending = answer === SKIP_BODY || !hasBody;
        return answer === SKIP_BODY ? OK : this.#heed(answer);
      }
      case 'body':
        return this.#heed(this.#on.wasm_on_body(this, event[1] - event[3], event[3]));
      case 'end':
        return this.#end();
      case 'more':
        return OK;
      case 'error':
        return this.#fail(event[3], event[4]);
    }
  }

  #end() {
    this.#ending = false;
    this.#scanner = undefined;
    return this.#heed(this.#on.wasm_on_message_complete(this));
  }

  /** @param {number} answer */
  #heed(answer) {
    return answer < 0 ? this.#fail('USER', 'User callback error') : answer;
  }

  /**
   * @param {string} code
   * @param {string} reason
   */
  #fail(code, reason) {
    this.reason = reason;
    return (ERROR[code] = code);
  }
}

class Instance {
  /**
   * @param {unknown} module
   * @param {{ env: Listeners }} imports
   */
  constructor(module, { env }) {
    /** @type {Record<string, typeof memory | ((parser: Parser, ...args: number[]) => unknown)>} */
    this.exports = {
      memory,
      malloc(size) {
        memory.buffer = new ArrayBuffer(INPUT + Number(size));
        return INPUT;
      },
      llhttp_alloc: () => new Parser(env),
      llhttp_execute: (parser, start, length) => parser.execute(start, length),
      llhttp_finish: (parser) => parser.finish(),
      llhttp_get_error_pos: (parser) => parser.position,
      llhttp_get_error_reason(parser) {
        Buffer.from(memory.buffer, REASON, INPUT - REASON).write(`${parser.reason}\0`);
        return REASON;
      },
      // The collector frees both, and a paused parser keeps no state of that.
      free() {},
      llhttp_free() {},
      llhttp_resume() {},
    };
  }
}

module.exports = { ERROR, TYPE: {}, WebAssembly: { Instance, Module: class {} } };
