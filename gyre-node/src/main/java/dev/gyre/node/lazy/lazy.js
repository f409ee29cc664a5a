'use strict';

const { defineLazyFunctions, defineLazyValues } = binding('lazy');

/**
 * Defines properties whose values are made on first use, and that can be assigned like any other.
 * @param {object} target
 * @param {Record<string, () => unknown>} makers
 * @param {boolean} [enumerable]
 */
function defineLazy(target, makers, enumerable = true) {
  defineLazyValues(target, Object.keys(makers).join(' '), (name) => makers[name](), enumerable);
}

/**
 * Imports go one way, so what a file needs of one above it is put here by that file as it loads. An
 * absent member thus says that no instance exists yet. The start supplies `esm`.
 * @type {{
 *   env?: object,
 *   esm?: () => {
 *     loadInto(module: any, file: string, code: string, error?: unknown): void,
 *     runMainAt(url: string): void,
 *   },
 *   hooks?: {
 *     once<T extends AnyFunction>(type: string, callback: T): T,
 *     wrap<T extends AnyFunction>(type: string, resource: object, callback: T): T,
 *     end(resource: object): void,
 *   },
 *   inspectChecks?: Record<string, AnyFunction>,
 *   isCryptoKey?: (value: unknown) => boolean,
 *   isURL?: (value: unknown) => boolean,
 *   javaModule?: (id: string) => Record<string, unknown>,
 *   KeyObject?: Function,
 *   onStall?: () => void,
 *   onUnbuilt?: (what: string) => void,
 *   ports?: { isPort(value: unknown): boolean },
 *   tracers?: Record<string, Record<'traceSync' | 'tracePromise', AnyFunction> | undefined>,
 *   unmanaged?: Record<'opened' | 'closed', (fd: number) => void>,
 *   unwind?: () => void,
 * }}
 */
const links = Object.create(null);

module.exports = { defineLazy, defineLazyFunctions, defineLazyValues, links };
