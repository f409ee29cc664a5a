'use strict';

class SuppressedError extends Error {
  /**
   * @param {unknown} error
   * @param {unknown} suppressed
   * @param {string} [message]
   */
  constructor(error, suppressed, message) {
    super(message);
    for (const [key, value] of Object.entries({ error, suppressed })) {
      Object.defineProperty(this, key, { value, writable: true, configurable: true });
    }
  }
}

for (const [key, value] of Object.entries({ name: 'SuppressedError', message: '' })) {
  Object.defineProperty(SuppressedError.prototype, key, {
    value,
    writable: true,
    configurable: true,
  });
}

/**
 * Returns what disposes of a value.
 * @type {(value: any, isAsync: boolean) => () => unknown}
 */
function disposerOf(value, isAsync) {
  if (Object(value) !== value)
    throw new TypeError('An object is expected with `using` declarations');
  const own = isAsync ? value[Symbol.asyncDispose] : undefined;
  const method = own ?? value[Symbol.dispose];
  if (typeof method !== 'function') {
    throw new TypeError(`Symbol(Symbol.${isAsync ? 'asyncDispose' : 'dispose'}) is not a function`);
  }
  return isAsync && method !== own ? async () => void method.call(value) : () => method.call(value);
}

/** The resources of one block or stack, and the error that leaves it. */
class Scope {
  /** @type {{ dispose: () => unknown, isAsync: boolean }[]} */
  #resources = [];
  /** @type {unknown[]} empty, or the one error */
  #thrown = [];

  /** @type {(value: unknown, isAsync: boolean) => void} */
  use(value, isAsync) {
    if (value !== null && value !== undefined) this.defer(disposerOf(value, isAsync), isAsync);
    else if (isAsync) this.defer(() => {}, true);
  }

  /** @type {(dispose: () => unknown, isAsync: boolean) => void} */
  defer(dispose, isAsync) {
    this.#resources.push({ dispose, isAsync });
  }

  /** An assignment lets a declaration add its value with no bracket after it. @param {unknown} value */
  set sync(value) {
    this.use(value, false);
  }

  /** @param {unknown} value */
  set async(value) {
    this.use(value, true);
  }

  /** @param {unknown} error */
  fail(error) {
    const [earlier] = this.#thrown;
    const message = 'An error was suppressed during disposal';
    this.#thrown = [this.#thrown.length > 0 ? new SuppressedError(error, earlier, message) : error];
  }

  /**
   * Disposes of each resource, the latest first, and yields what an asynchronous one returns. The
   * caller awaits that itself, since an async function between the two would add a promise job.
   */
  *disposals() {
    for (let resource; (resource = this.#resources.pop());) {
      try {
        const result = resource.dispose();
        if (resource.isAsync) yield result;
      } catch (error) {
        this.fail(error);
      }
    }
  }

  /** Disposes of all that is left, which is synchronous, and throws if anything has. */
  end() {
    this.disposals().next();
    if (this.#thrown.length > 0) throw this.#thrown[0];
  }
}

module.exports = { Scope, SuppressedError };
