'use strict';

const { links } = require('../lazy/lazy');
const { BOXES, isKeyObject, isRegExp, kindOf, typedArrayName } = require('../reflect/kind');

/**
 * @param {string} kind
 * @returns {(value: unknown) => boolean}
 */
const is = (kind) => (value) => kindOf(value) === kind;

/**
 * @param {string[]} kinds
 * @returns {(value: unknown) => boolean}
 */
const isOneOf = (kinds) => (value) => kinds.includes(kindOf(value));

/**
 * @param {string} name
 * @returns {(value: unknown) => boolean}
 */
const isTyped = (name) => (value) => typedArrayName(value) === name;

/**
 * No value is of a kind that only native addons make: Gyre has none.
 * @type {(value: unknown) => boolean}
 */
const isAbsentKind = () => false;

module.exports = {
  isArgumentsObject: is('Arguments'),
  isArrayBuffer: is('ArrayBuffer'),
  isAsyncFunction: isOneOf(['AsyncFunction', 'AsyncGeneratorFunction']),
  isBigIntObject: is('BigInt'),
  isBooleanObject: is('Boolean'),
  isDate: is('Date'),
  isExternal: isAbsentKind,
  isGeneratorFunction: isOneOf(['GeneratorFunction', 'AsyncGeneratorFunction']),
  isGeneratorObject: isOneOf(['Generator', 'AsyncGenerator']),
  isMap: is('Map'),
  isMapIterator: is('Map Iterator'),
  isModuleNamespaceObject: is('Module'),
  isNativeError: is('Error'),
  isNumberObject: is('Number'),
  isPromise: is('Promise'),
  isProxy: is('Proxy'),
  isRegExp,
  isSet: is('Set'),
  isSetIterator: is('Set Iterator'),
  isSharedArrayBuffer: is('SharedArrayBuffer'),
  isStringObject: is('String'),
  isSymbolObject: is('Symbol'),
  isWeakMap: is('WeakMap'),
  isWeakSet: is('WeakSet'),
  isAnyArrayBuffer: isOneOf(['ArrayBuffer', 'SharedArrayBuffer']),
  isBoxedPrimitive: isOneOf([...BOXES.keys()]),
  isArrayBufferView: ArrayBuffer.isView,
  isDataView: is('DataView'),
  isTypedArray: is('TypedArray'),
  isUint8Array: isTyped('Uint8Array'),
  isUint8ClampedArray: isTyped('Uint8ClampedArray'),
  isUint16Array: isTyped('Uint16Array'),
  isUint32Array: isTyped('Uint32Array'),
  isInt8Array: isTyped('Int8Array'),
  isInt16Array: isTyped('Int16Array'),
  isInt32Array: isTyped('Int32Array'),
  isFloat16Array: isTyped('Float16Array'),
  isFloat32Array: isTyped('Float32Array'),
  isFloat64Array: isTyped('Float64Array'),
  isBigInt64Array: isTyped('BigInt64Array'),
  isBigUint64Array: isTyped('BigUint64Array'),
  isKeyObject,
  isCryptoKey: (/** @type {unknown} */ value) => links.isCryptoKey?.(value) === true,
};
