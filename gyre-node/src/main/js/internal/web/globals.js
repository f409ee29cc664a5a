'use strict';
// The globals that Node shares with browsers. Each loads on first use.

const { defineLazy } = require('../lazy');

/**
 * @param {() => object} load
 * @param {string} names of the module's exports, separated by spaces
 * @param {boolean} [enumerable]
 */
function expose(load, names, enumerable = false) {
  /** @type {Record<string, () => unknown>} */
  const makers = {};
  for (const name of names.split(' ')) makers[name] = () => Reflect.get(load(), name);
  defineLazy(globalThis, makers, enumerable);
}

expose(() => require('../url/url'), 'URL');
expose(() => require('../url/search-params'), 'URLSearchParams');
expose(() => require('./encoding'), 'TextEncoder TextDecoder');
expose(() => require('./dom-exception'), 'DOMException');
expose(() => require('./abort'), 'AbortController AbortSignal');
expose(() => require('./event'), 'Event CustomEvent');
expose(() => require('./event-target'), 'EventTarget');
expose(() => require('./clone'), 'structuredClone', true);
expose(() => require('./ports'), 'MessageChannel MessagePort');
expose(() => require('./message-event'), 'MessageEvent');
expose(() => require('./broadcast'), 'BroadcastChannel');
expose(() => require('./navigator'), 'Navigator');
expose(() => require('./navigator'), 'navigator', true);
expose(() => require('../../buffer'), 'Blob File');
expose(() => require('../../buffer'), 'atob btoa', true);
expose(() => require('../../perf_hooks'), 'performance', true);
expose(
  () => require('../../perf_hooks'),
  'Performance PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver ' +
    'PerformanceObserverEntryList',
);
expose(
  () => require('../../stream/web'),
  'ReadableStream ReadableStreamDefaultReader ReadableStreamBYOBReader ReadableStreamBYOBRequest ' +
    'ReadableByteStreamController ReadableStreamDefaultController TransformStream ' +
    'TransformStreamDefaultController WritableStream WritableStreamDefaultController ' +
    'WritableStreamDefaultWriter ByteLengthQueuingStrategy CountQueuingStrategy ' +
    'TextEncoderStream TextDecoderStream CompressionStream DecompressionStream',
);
defineLazy(globalThis, { crypto: () => require('../../crypto').webcrypto });
