'use strict';
// What a comparison sees of the platform's objects. Node keeps some of their state in enumerable
// symbols, which a strict comparison reads and a loose one skips. Gyre keeps it in private fields.

const { isLoaded } = require('../kernel/builtins');

/**
 * @typedef {object} View
 * @property {(instance: any, exports: any) => object} [state] what a strict comparison also reads
 * @property {boolean} [always] whether a loose one reads it too
 * @property {boolean} [underscored] whether properties that start with _ are private after all
 */

/** For what has a state that no other object shares, such as an id or closures of its own. */
const itself = (/** @type {object} */ instance) => ({ identity: identityOf(instance) });

/** @type {WeakMap<object, symbol>} */
const identities = new WeakMap();

/** @param {object} instance */
function identityOf(instance) {
  if (!identities.has(instance)) identities.set(instance, Symbol('identity'));
  return identities.get(instance);
}

const UNIQUE = { state: itself };
const WEB_STREAM = { state: itself, underscored: true };

/** @param {import('../web/event-target').Listener} listener */
const shapeOfListener = ({ callback, capture, once, passive }, /** @type {number} */ place) => ({
  callback,
  place,
  flags: [capture, once, passive].map(Boolean).join(),
});

/**
 * The views of each module's classes. An instance has those of all the classes that it extends.
 * @type {Record<string, [() => unknown, Record<string, View>]>}
 */
const VIEWS = {
  'hooks/async_hooks': [() => require('../hooks/async_hooks'), { AsyncResource: UNIQUE }],
  'buffer/blob': [
    () => require('../buffer/blob'),
    {
      // A Blob's bytes cannot be read at once, so Node too compares only these.
      Blob: { state: ({ size, type }) => ({ size, type }) },
      File: { state: ({ name, lastModified }) => ({ name, lastModified }) },
    },
  ],
  'crypto/hash': [
    () => require('../crypto/hash'),
    {
      Hash: { state: (hash, { progressOf }) => progressOf(hash) },
      Hmac: { state: (hmac, { progressOf }) => progressOf(hmac) },
    },
  ],
  'crypto/subtle/crypto-key': [
    () => require('../crypto/subtle/crypto-key'),
    {
      CryptoKey: {
        always: true,
        state: (key, { fieldsOf }) => ({
          ...fieldsOf(key),
          hex: require('../crypto/keys').materialOf(key).bytes.toString('hex'),
        }),
      },
    },
  ],
  'crypto/x509': [
    () => require('../crypto/x509'),
    { X509Certificate: { state: ({ fingerprint256 }) => ({ fingerprint256 }) } },
  ],
  'crypto/keys': [
    () => require('../crypto/keys'),
    {
      KeyObject: {
        always: true,
        state: (key, { materialOf }) => ({ hex: materialOf(key).bytes.toString('hex') }),
      },
    },
  ],
  'net/socket-address': [
    () => require('../net/socket-address'),
    { SocketAddress: { state: (address) => address.toJSON() } },
  ],
  'performance/entries': [
    () => require('../performance/entries'),
    { PerformanceEntry: { state: (entry) => entry.toJSON() } },
  ],
  'stream/web-classes': [
    () => require('../stream/web-classes'),
    {
      ReadableStream: WEB_STREAM,
      ReadableStreamDefaultReader: WEB_STREAM,
      ReadableStreamBYOBReader: WEB_STREAM,
      WritableStream: WEB_STREAM,
      WritableStreamDefaultWriter: WEB_STREAM,
      TransformStream: WEB_STREAM,
      ByteLengthQueuingStrategy: { underscored: true },
      CountQueuingStrategy: { underscored: true },
    },
  ],
  'timers/immediate': [
    () => require('../timers/immediate'),
    { Immediate: { ...UNIQUE, always: true } },
  ],
  'timers/timeout': [() => require('../timers/timeout'), { Timeout: { ...UNIQUE, always: true } }],
  'web/abort': [
    () => require('../web/abort'),
    {
      AbortSignal: {
        state(signal, { signals }) {
          const { aborted, reason, sources, origin } = signals.of(signal);
          const leaders = sources?.size ? { leaders: sources.size } : undefined;
          return { aborted, reason, ...leaders, ...origin };
        },
      },
    },
  ],
  'messaging/broadcast': [() => require('../messaging/broadcast'), { BroadcastChannel: UNIQUE }],
  'text/encoding': [
    () => require('../text/encoding'),
    {
      TextDecoder: { state: (decoder, { progressOf }) => progressOf(decoder) },
    },
  ],
  'web/event': [
    () => require('../web/event'),
    {
      Event: {
        state(event, { events }) {
          const { type, target, dispatching, stoppedImmediately } = events.of(event);
          return { type, target, dispatching, ...(stoppedImmediately && { stoppedImmediately }) };
        },
      },
      CustomEvent: { state: ({ detail }) => ({ detail }) },
    },
  ],
  'web/event-target': [
    () => require('../web/event-target'),
    {
      EventTarget: {
        state(target, { getMaxListeners, targets }) {
          const lists = [...targets.of(target).byType];
          const listeners = new Map(lists.map(([type, list]) => [type, list.map(shapeOfListener)]));
          return { listeners, max: getMaxListeners(target) };
        },
      },
    },
  ],
  'messaging/ports': [() => require('../messaging/ports'), { MessagePort: UNIQUE }],
  'text/string_decoder': [
    () => require('../text/string_decoder'),
    { StringDecoder: { state: ({ lastNeed }) => ({ lastNeed }) } },
  ],
};

/** @typedef {View & { exports: Record<string, Function> }} Found */

/**
 * By prototype. A module that is loaded later has no class that an older prototype extends.
 * @type {WeakMap<object, Found[]>}
 */
const found = new WeakMap();

/** @param {object} instance */
function search(instance) {
  return Object.entries(VIEWS).flatMap(([id, [load, views]]) => {
    if (!isLoaded(id)) return [];
    const exports = /** @type {Found['exports']} */ (load());
    const names = Object.keys(views).filter((name) => instance instanceof exports[name]);
    return names.map((name) => ({ ...views[name], exports }));
  });
}

/** @type {Found[]} */
const NONE = [];

/** @param {object} object */
function viewsOf(object) {
  const prototype = Object.getPrototypeOf(object);
  if (prototype === Object.prototype || prototype === null) return NONE;
  if (!found.has(prototype)) found.set(prototype, search(object));
  return found.get(prototype) ?? NONE;
}

/**
 * Returns the hidden state of an object as plain data, or undefined if it has none.
 * @param {object} object
 * @param {boolean} loose
 */
function hiddenStateOf(object, loose) {
  const views = viewsOf(object).filter(({ state, always }) => state && (always || !loose));
  if (views.length === 0) return undefined;
  try {
    return Object.assign({}, ...views.map(({ state, exports }) => state?.(object, exports)));
  } catch (error) {
    // The object only borrows the prototype, as a mock or a shallow copy does.
    if (error instanceof TypeError) return undefined;
    throw error;
  }
}

/** @param {object} object */
const hidesUnderscored = (object) => viewsOf(object).some((view) => view.underscored);

module.exports = { hiddenStateOf, hidesUnderscored };
