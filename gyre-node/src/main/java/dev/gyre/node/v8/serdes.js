'use strict';
// Serializer and Deserializer, and the pair that keeps a Buffer a Buffer.

const { Buffer } = require('../buffer/buffer');
const { coded } = require('../errors/errors');
const { isPlatformObject, whyNotCloneable } = require('../messaging/refusals');
const { kindOf, typedArrayName } = require('../reflect/kind');

const wire = binding('v8/serdes');

/** The number of each in the bytes is its place here. */
const VIEWS =
  `Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array \
Float32Array Float64Array DataView Buffer BigInt64Array BigUint64Array Float16Array`.split(' ');

/** @param {string} message */
const wrongType = (message) => coded(TypeError, 'ERR_INVALID_ARG_TYPE', message);

/**
 * @param {unknown} value
 * @param {string} name
 */
function validateView(value, name) {
  if (!ArrayBuffer.isView(value)) throw wrongType(`${name} must be a TypedArray or a DataView`);
}

class Serializer {
  #viewsAreHosts = false;
  #writer = wire.writer(
    (object, isView) => (isView ? this.#viewsAreHosts : isPlatformObject(object)),
    (object) => this.#ask('_writeHostObject', object),
    (buffer) => this.#ask('_getSharedArrayBufferId', buffer),
    (value) => this.#refuse(value),
  );

  /**
   * @param {string} method one that a subclass may have
   * @param {object} object
   */
  #ask(method, object) {
    const own = Reflect.get(this, method);
    return typeof own === 'function' ? own.call(this, object) : this.#refuse(object);
  }

  /** @param {unknown} value */
  #refuse(value) {
    const why = whyNotCloneable(value);
    if (why !== undefined) throw Object(this)._getDataCloneError(why);
  }

  writeHeader() {
    wire.writeHeader(this.#writer);
  }

  /** @param {unknown} value */
  writeValue(value) {
    wire.writeValue(this.#writer, value);
    return true;
  }

  releaseBuffer() {
    return Buffer.from(wire.release(this.#writer));
  }

  /** @type {(id: number, arrayBuffer: ArrayBuffer) => void} */
  transferArrayBuffer(id, arrayBuffer) {
    const number = id >>> 0;
    if (kindOf(arrayBuffer) !== 'ArrayBuffer')
      throw wrongType('arrayBuffer must be an ArrayBuffer');
    wire.transfer(this.#writer, arrayBuffer, number);
  }

  /** @param {number} value */
  writeUint32(value) {
    wire.writeVarint(this.#writer, 0, value);
  }

  /** @type {(high: number, low: number) => void} */
  writeUint64(high, low) {
    wire.writeVarint(this.#writer, high, low);
  }

  /** @param {number} value */
  writeDouble(value) {
    wire.writeDouble(this.#writer, value);
  }

  /** @param {NodeJS.ArrayBufferView} source */
  writeRawBytes(source) {
    validateView(source, 'source');
    wire.writeBytes(this.#writer, source);
  }

  /** @param {boolean} flag */
  _setTreatArrayBufferViewsAsHostObjects(flag) {
    this.#viewsAreHosts = Boolean(flag);
  }
}
Object.assign(Serializer.prototype, { _getDataCloneError: Error });

class Deserializer {
  /** @type {Map<number, ArrayBufferLike>} */
  #buffers = new Map();
  #reader;

  /** @param {NodeJS.ArrayBufferView} buffer */
  constructor(buffer) {
    validateView(buffer, 'buffer');
    this.buffer = buffer;
    this.#reader = wire.reader(
      buffer,
      () => this.#readHost(),
      (id) => this.#buffers.get(id),
    );
  }

  #readHost() {
    const read = Reflect.get(this, '_readHostObject');
    if (typeof read !== 'function') throw new Error('Unable to deserialize cloned data.');
    const object = read.call(this);
    if (Object(object) !== object) throw new TypeError('readHostObject must return an object');
    return object;
  }

  /**
   * @template T
   * @param {string} method
   * @param {() => T} read
   */
  #attempt(method, read) {
    try {
      return read();
    } catch {
      throw new Error(`${method}() failed`);
    }
  }

  readHeader() {
    wire.readHeader(this.#reader);
    return true;
  }

  getWireFormatVersion() {
    return wire.version(this.#reader);
  }

  readValue() {
    return wire.readValue(this.#reader);
  }

  /** @type {(id: number, arrayBuffer: ArrayBufferLike) => void} */
  transferArrayBuffer(id, arrayBuffer) {
    const number = id >>> 0;
    if (!kindOf(arrayBuffer).endsWith('ArrayBuffer')) {
      throw wrongType('arrayBuffer must be an ArrayBuffer or SharedArrayBuffer');
    }
    this.#buffers.set(number, arrayBuffer);
  }

  readUint32() {
    return this.#attempt('ReadUint32', () => wire.readVarint(this.#reader))[1];
  }

  readUint64() {
    return this.#attempt('ReadUint64', () => wire.readVarint(this.#reader));
  }

  readDouble() {
    return this.#attempt('ReadDouble', () => wire.readDouble(this.#reader));
  }

  /** @param {number} length */
  readRawBytes(length) {
    const size = Number(length);
    const start = this.#attempt('ReadRawBytes', () => wire.pass(this.#reader, size));
    return Buffer.from(this.buffer.buffer, this.buffer.byteOffset + start, size);
  }
}

class DefaultSerializer extends Serializer {
  constructor() {
    super();
    this._setTreatArrayBufferViewsAsHostObjects(true);
  }

  /** @param {NodeJS.ArrayBufferView} view */
  _writeHostObject(view) {
    if (!ArrayBuffer.isView(view)) {
      const shown = require('../inspect/inspect').inspect(view);
      throw new (Object(this)._getDataCloneError)(`Unserializable host object: ${shown}`);
    }
    const name = view.constructor === Buffer ? 'Buffer' : (typedArrayName(view) ?? 'DataView');
    this.writeUint32(VIEWS.indexOf(name));
    this.writeUint32(view.byteLength);
    this.writeRawBytes(view);
  }
}

class DefaultDeserializer extends Deserializer {
  _readHostObject() {
    const name = VIEWS[this.readUint32()];
    if (name === undefined) throw new Error('Unable to deserialize cloned data.');
    const bytes = this.readRawBytes(this.readUint32());
    if (name === 'Buffer') return bytes;
    const View = Reflect.get(globalThis, name);
    const width = View.BYTES_PER_ELEMENT ?? 1;
    const aligned = bytes.byteOffset % width === 0 ? bytes : new Uint8Array(bytes);
    return new View(aligned.buffer, aligned.byteOffset, aligned.length / width);
  }
}

/** @param {unknown} value */
function serialize(value) {
  const serializer = new DefaultSerializer();
  serializer.writeHeader();
  serializer.writeValue(value);
  return serializer.releaseBuffer();
}

/** @param {NodeJS.ArrayBufferView} buffer */
function deserialize(buffer) {
  const deserializer = new DefaultDeserializer(buffer);
  deserializer.readHeader();
  return deserializer.readValue();
}

module.exports = {
  DefaultDeserializer,
  DefaultSerializer,
  Deserializer,
  Serializer,
  deserialize,
  serialize,
};
