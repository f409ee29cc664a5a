'use strict';
// The members of `process` that few programs use.

const { coded, unbuilt } = require('../errors');
const { validateFunction, validateString } = require('../validate');

const machine = () => binding('process/machine');

/** @type {{ callback: ((error: unknown) => void) | null }} */
const capture = { callback: null };

/** @param {((error: unknown) => void) | null} callback */
function setUncaughtExceptionCaptureCallback(callback) {
  if (callback !== null) validateFunction(callback, 'fn');
  if (callback !== null && capture.callback !== null) {
    const message = 'A callback for uncaught exceptions is already set';
    throw coded(Error, 'ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET', message);
  }
  capture.callback = callback;
}

/** @param {string} name */
function getBuiltinModule(name) {
  validateString(name, 'id');
  const { isBuiltin, createRequire } = require('../../module');
  return isBuiltin(name) ? createRequire('/')(name) : undefined;
}

/**
 * @param {'ref' | 'unref'} verb
 * @returns {(resource?: Record<PropertyKey, AnyFunction | undefined>) => void}
 */
const referencing = (verb) => (resource) =>
  void (resource?.[Symbol.for(`nodejs.${verb}`)] ?? resource?.[verb])?.call(resource);

const members = {
  getuid: () => machine().user()[1],
  geteuid: () => machine().user()[1],
  getgid: () => machine().user()[2],
  getegid: () => machine().user()[2],
  getBuiltinModule,
  setUncaughtExceptionCaptureCallback,
  hasUncaughtExceptionCaptureCallback: () => capture.callback !== null,
  abort: () => binding('process').exit(134),
  release: { name: 'node' },
  features: { inspector: false, ipv6: true, tls: false, require_module: true, typescript: false },
  config: { variables: {} },
  allowedNodeEnvironmentFlags: new Set(),
  sourceMapsEnabled: false,
  availableMemory: () => machine().freeMemory(),
  openStdin: () => process.stdin.resume(),
  ref: referencing('ref'),
  unref: referencing('unref'),
};

/**
 * Returns a member, or a function that says that Gyre lacks it.
 * @param {string} name
 */
const member = (name) => Reflect.get(members, name) ?? unbuilt(`process.${name}`);

module.exports = { capture, member };
