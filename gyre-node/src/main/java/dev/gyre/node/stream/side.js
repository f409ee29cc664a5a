'use strict';
// What the reading and the writing side of a stream have in common.

const { normalizeEncoding, unknownEncoding, viewOf } = require('../buffer/bytes');
const { EventEmitter } = require('../events/emitter');
const { Life } = require('./life');

const errors = () => require('../errors/errors');

const marks = { bytes: 64 * 1024, objects: 16 };

/** @param {boolean} objectMode */
const getDefaultHighWaterMark = (objectMode) => (objectMode ? marks.objects : marks.bytes);

/** @type {(objectMode: boolean, value: number) => void} */
function setDefaultHighWaterMark(objectMode, value) {
  require('../errors/validate').validateInteger(value, 'value', 0);
  marks[objectMode ? 'objects' : 'bytes'] = value;
}

/** @param {unknown} name */
function checkedEncoding(name) {
  if (!name || !normalizeEncoding(name)) throw unknownEncoding(name);
  return /** @type {BufferEncoding} */ (name);
}

class Side {
  /**
   * @param {StreamOptions | null | undefined} options
   * @param {InstanceType<typeof Life>} life
   * @param {string} [ownMode] in a duplex, the option that sets this side's objectMode alone
   * @param {string} [ownMark] likewise for its highWaterMark
   */
  constructor(options, life, ownMode, ownMark) {
    this.life = life;
    this.objectMode = Boolean(options?.objectMode || (ownMode && options?.[ownMode]));
    this.highWaterMark = this.objectMode ? marks.objects : marks.bytes;
    /** The bytes or objects that the side holds. */
    this.length = 0;
    /** Whether the program's _read(), _write() or _final() has yet to return. */
    this.sync = true;
    this.ended = false;
    this.emitClose = options?.emitClose !== false;
    this.autoDestroy = options?.autoDestroy !== false;
    /** @type {BufferEncoding} */
    this.defaultEncoding = 'utf8';
    if (!options) return;

    const encoding = options.defaultEncoding ?? 'utf8';
    if (encoding !== 'utf8' && encoding !== 'utf-8')
      this.defaultEncoding = checkedEncoding(encoding);
    const name = ownMark && (options.highWaterMark ?? null) === null ? ownMark : 'highWaterMark';
    const mark = options[name] ?? this.highWaterMark;
    if (!Number.isInteger(mark) || mark < 0)
      throw errors().invalidArgValue(`options.${name}`, mark);
    this.highWaterMark = mark;
  }
}

// Packages look for these on either side.
for (const key of [
  'constructed',
  'destroyed',
  'closed',
  'closeEmitted',
  'errored',
  'errorEmitted',
]) {
  Object.defineProperty(Side.prototype, key, {
    get() {
      return this.life[key];
    },
    set(value) {
      this.life[key] = value;
    },
  });
}

/**
 * Old code makes a duplex by calling both constructors, so the second joins the first's life.
 * @type {(stream: AnyStream, other: string) => InstanceType<typeof Life>}
 */
const lifeBeside = (stream, other) =>
  (Object.hasOwn(stream, other) && stream[other]?.life) || new Life();

/**
 * Returns undefined for anything but a view of bytes.
 * @param {unknown} chunk
 */
const asBuffer = (chunk) => (ArrayBuffer.isView(chunk) ? viewOf(chunk) : undefined);

/** @param {unknown} chunk */
const wrongChunk = (chunk) =>
  errors().invalidArgType('chunk', ['string', 'Buffer', 'TypedArray', 'DataView'], chunk);

/**
 * @this {AnyStream}
 * @param {StreamOptions} [options]
 */
function Stream(options) {
  Reflect.apply(EventEmitter, this, [options]);
}

/**
 * The stream classes are functions, because programs call them on objects of their own. Their
 * methods are enumerable, because packages copy them.
 * @param {Function} Class
 * @param {Function} Base
 * @param {object[]} members
 */
function inherit(Class, Base, ...members) {
  Object.setPrototypeOf(Class, Base);
  Object.assign(Object.setPrototypeOf(Class.prototype, Base.prototype), ...members);
}

/** Node lists these before a stream's other events, whichever had a listener first. */
const OWN_EVENTS = ['close', 'error', 'prefinish', 'finish', 'drain', 'data', 'end', 'readable'];

inherit(Stream, EventEmitter, {
  /** @type {(target: AnyStream, options?: StreamOptions) => AnyStream} */
  pipe(target, options) {
    return require('./old-style').pipe(this, target, options);
  },

  /** @this {AnyStream} */
  eventNames() {
    const names = EventEmitter.prototype.eventNames.call(this);
    if (!this._readableState && !this._writableState) return names;
    return [...new Set([...OWN_EVENTS.filter((name) => names.includes(name)), ...names])];
  },
});

/**
 * @param {Function} Class
 * @param {ThisType<AnyStream> & object} accessors
 */
function defineAccessors(Class, accessors) {
  const descriptors = Object.getOwnPropertyDescriptors(accessors);
  for (const descriptor of Object.values(descriptors)) descriptor.enumerable = false;
  Object.defineProperties(Class.prototype, descriptors);
}

module.exports = {
  Side,
  Stream,
  asBuffer,
  checkedEncoding,
  defineAccessors,
  getDefaultHighWaterMark,
  inherit,
  lifeBeside,
  setDefaultHighWaterMark,
  wrongChunk,
};
