'use strict';

const { defineInterface, hiddenState } = require('./interface');

/** The legacy codes, from 1: each one's constant, and the error name that has it, if any does. */
const CODES = [
  ['INDEX_SIZE_ERR', 'IndexSizeError'],
  ['DOMSTRING_SIZE_ERR', 'DOMStringSizeError'],
  ['HIERARCHY_REQUEST_ERR', 'HierarchyRequestError'],
  ['WRONG_DOCUMENT_ERR', 'WrongDocumentError'],
  ['INVALID_CHARACTER_ERR', 'InvalidCharacterError'],
  ['NO_DATA_ALLOWED_ERR', 'NoDataAllowedError'],
  ['NO_MODIFICATION_ALLOWED_ERR', 'NoModificationAllowedError'],
  ['NOT_FOUND_ERR', 'NotFoundError'],
  ['NOT_SUPPORTED_ERR', 'NotSupportedError'],
  ['INUSE_ATTRIBUTE_ERR', 'InUseAttributeError'],
  ['INVALID_STATE_ERR', 'InvalidStateError'],
  ['SYNTAX_ERR', 'SyntaxError'],
  ['INVALID_MODIFICATION_ERR', 'InvalidModificationError'],
  ['NAMESPACE_ERR', 'NamespaceError'],
  ['INVALID_ACCESS_ERR', 'InvalidAccessError'],
  ['VALIDATION_ERR', 'ValidationError'],
  ['TYPE_MISMATCH_ERR', 'TypeMismatchError'],
  ['SECURITY_ERR', 'SecurityError'],
  ['NETWORK_ERR', 'NetworkError'],
  ['ABORT_ERR', 'AbortError'],
  ['URL_MISMATCH_ERR', 'URLMismatchError'],
  ['QUOTA_EXCEEDED_ERR', 'QuotaExceededError'],
  ['TIMEOUT_ERR', 'TimeoutError'],
  ['INVALID_NODE_TYPE_ERR', 'InvalidNodeTypeError'],
  ['DATA_CLONE_ERR', 'DataCloneError'],
];

/** @type {import('./interface').HiddenState<{ name: string, message: string }>} */
const exceptions = hiddenState('DOMException');

class DOMException extends Error {
  /**
   * @param {unknown} [message]
   * @param {string | { name?: string, cause?: unknown }} [options] the name, or it and a cause
   */
  constructor(message = '', options = 'Error') {
    const bag = typeof options === 'object' && options !== null ? options : undefined;
    super(undefined, bag);
    exceptions.attach(this, { message: `${message}`, name: `${bag ? bag.name : options}` });
  }

  get name() {
    return exceptions.of(this).name;
  }

  get message() {
    return exceptions.of(this).message;
  }

  get code() {
    const { name } = exceptions.of(this);
    return CODES.findIndex((code) => code[1] === name) + 1;
  }
}
defineInterface(DOMException, Object.fromEntries(CODES.map(([constant], i) => [constant, i + 1])));

module.exports = { DOMException, isDOMException: exceptions.has };
