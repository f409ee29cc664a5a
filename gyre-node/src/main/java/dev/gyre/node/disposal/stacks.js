'use strict';

const { Scope, SuppressedError } = require('./scope');

/** @param {unknown} callback */
function checkCallable(callback) {
  if (typeof callback !== 'function') throw new TypeError(`${String(callback)} is not a function`);
}

/** @type {(name: string, isAsync: boolean) => Function} */
function define(name, isAsync) {
  class Stack {
    /** @type {Scope | undefined} */
    #scope = new Scope();

    get disposed() {
      return this.#scope === undefined;
    }

    /** @param {string} method */
    #open(method) {
      if (this.#scope) return this.#scope;
      throw new ReferenceError(
        `Cannot call ${name}.prototype.${method} on an already-disposed DisposableStack`,
      );
    }

    /** @param {unknown} value */
    use(value) {
      this.#open('use').use(value, isAsync);
      return value;
    }

    /** @type {(value: unknown, dispose: AnyFunction) => unknown} */
    adopt(value, dispose) {
      const scope = this.#open('adopt');
      checkCallable(dispose);
      scope.defer(() => dispose(value), isAsync);
      return value;
    }

    /** @param {AnyFunction} dispose */
    defer(dispose) {
      const scope = this.#open('defer');
      checkCallable(dispose);
      scope.defer(() => dispose(), isAsync);
    }

    move() {
      const other = new Stack();
      [other.#scope, this.#scope] = [this.#open('move'), undefined];
      return other;
    }

    #take() {
      const scope = this.#scope ?? new Scope();
      this.#scope = undefined;
      return scope;
    }

    static {
      const methods = {
        /** @this {Stack} */
        dispose() {
          this.#take().end();
        },
        /** @this {Stack} */
        async disposeAsync() {
          const scope = this.#take();
          for (const disposal of scope.disposals()) {
            try {
              await disposal;
            } catch (error) {
              scope.fail(error);
            }
          }
          scope.end();
        },
      };
      const value = isAsync ? methods.disposeAsync : methods.dispose;
      for (const key of [value.name, isAsync ? Symbol.asyncDispose : Symbol.dispose]) {
        Object.defineProperty(this.prototype, key, { value, writable: true, configurable: true });
      }
    }
  }
  Object.defineProperty(Stack.prototype, Symbol.toStringTag, { value: name, configurable: true });
  return Object.defineProperty(Stack, 'name', { value: name });
}

module.exports = {
  AsyncDisposableStack: define('AsyncDisposableStack', true),
  DisposableStack: define('DisposableStack', false),
  SuppressedError,
};
