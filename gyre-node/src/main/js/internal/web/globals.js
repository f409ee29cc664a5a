'use strict';
// The globals that Node shares with browsers. Each loads on first use.

const { defineLazyValues } = require('../lazy');

/** Each module's globals, separated by spaces. */
const SOURCES = {
  '../url/url': 'URL',
  '../url/search-params': 'URLSearchParams',
  './encoding': 'TextEncoder TextDecoder',
  './dom-exception': 'DOMException',
  './abort': 'AbortController AbortSignal',
  './event': 'Event CustomEvent',
  './event-target': 'EventTarget',
  './ports': 'MessageChannel MessagePort',
  './message-event': 'MessageEvent',
  './broadcast': 'BroadcastChannel',
  './navigator': 'Navigator',
  '../../buffer': 'Blob File',
  '../../perf_hooks':
    'Performance PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver ' +
    'PerformanceObserverEntryList',
  '../../stream/web':
    'ReadableStream ReadableStreamDefaultReader ReadableStreamBYOBReader ReadableStreamBYOBRequest ' +
    'ReadableByteStreamController ReadableStreamDefaultController TransformStream ' +
    'TransformStreamDefaultController WritableStream WritableStreamDefaultController ' +
    'WritableStreamDefaultWriter ByteLengthQueuingStrategy CountQueuingStrategy ' +
    'TextEncoderStream TextDecoderStream CompressionStream DecompressionStream',
};

const ENUMERABLE_SOURCES = {
  './clone': 'structuredClone',
  './navigator': 'navigator',
  '../../buffer': 'atob btoa',
  '../../perf_hooks': 'performance',
};

/**
 * @param {Record<string, string>} sources
 * @param {boolean} enumerable
 */
function expose(sources, enumerable) {
  /** @param {string} name */
  const make = (name) => {
    const file = Object.keys(sources).find((each) => sources[each].split(' ').includes(name));
    return require(`${file}`)[name];
  };
  defineLazyValues(globalThis, Object.values(sources).join(' '), make, enumerable);
}

expose(SOURCES, false);
expose(ENUMERABLE_SOURCES, true);
defineLazyValues(globalThis, 'crypto', () => require('../../crypto').webcrypto, true);
// Code for Node 18 and later mentions this name without asking first, even if it never calls it.
Object.defineProperty(globalThis, 'fetch', { writable: true, configurable: true });
