'use strict';
// The members of `process` that few programs use.

const { coded, invalidArgType } = require('../errors/errors');
const { validateString } = require('../errors/validate');
const { capture } = require('./uncaught');

/** @param {((error: unknown) => void) | null} callback */
function setUncaughtExceptionCaptureCallback(callback) {
  if (callback !== null && typeof callback !== 'function') {
    throw invalidArgType('fn', ['Function', 'null'], callback);
  }
  if (callback !== null && capture.callback !== null) {
    const message =
      '`process.setupUncaughtExceptionCapture()` was called while a capture callback was already active';
    throw coded(Error, 'ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET', message);
  }
  capture.callback = callback;
}

/** @param {string} name */
function getBuiltinModule(name) {
  validateString(name, 'id');
  const { isBuiltin, createRequire } = require('../loader/module');
  return isBuiltin(name) ? createRequire('/')(name) : undefined;
}

/**
 * @param {'ref' | 'unref'} verb
 * @returns {(resource?: Record<PropertyKey, AnyFunction | undefined>) => void}
 */
const referencing = (verb) => (resource) =>
  void (resource?.[Symbol.for(`nodejs.${verb}`)] ?? resource?.[verb])?.call(resource);

const { flags } = binding('process');

const LACKED = 'cached_builtins debug inspector openssl_is_boringssl tls_ocsp uv'.split(' ');

const members = {
  getBuiltinModule,
  setUncaughtExceptionCaptureCallback,
  hasUncaughtExceptionCaptureCallback: () => capture.callback !== null,
  abort: () => binding('process').abort(),
  // Programs test `openssl` to learn if there is crypto. It is the one whose behaviour Gyre follows.
  versions: { node: process.version.slice(1), openssl: '3.5.0' },
  release: { name: 'node', lts: 'Krypton' },
  features: {
    ...Object.fromEntries(LACKED.map((name) => [name, false])),
    ipv6: true,
    tls: true,
    tls_alpn: true,
    tls_sni: true,
    require_module: flags['require-module'] !== false,
    typescript: flags['experimental-transform-types']
      ? 'transform'
      : flags['strip-types'] !== false && 'strip',
  },
  // These are how programs ask for Intl, and for the stripping of types.
  config: { variables: { v8_enable_i18n_support: 1, node_use_amaro: true } },
  get allowedNodeEnvironmentFlags() {
    return require('./allowed-flags').allowedNodeEnvironmentFlags;
  },
  sourceMapsEnabled: false,
  /** @param {boolean} enabled */
  setSourceMapsEnabled: (enabled) => require('../sourcemaps/support').setSourceMapsEnabled(enabled),
  get moduleLoadList() {
    return require('../loader/public').loadList;
  },
  /** @param {FsPath} [path] */
  loadEnvFile: (path) => require('./env-file').loadEnvFile(path),
  /** @type {typeof import('./execve').execve} */
  execve: (execPath, args, env) => require('./execve').execve(execPath, args, env),
  get finalization() {
    return require('./finalization');
  },
  get report() {
    return require('./report');
  },
  openStdin: () => process.stdin.resume(),
  ref: referencing('ref'),
  unref: referencing('unref'),
};

/** @param {string} name */
const member = (name) =>
  Reflect.get(members, name) ??
  Reflect.get(require('./usage'), name) ??
  Reflect.get(require('./accounts'), name);

module.exports = { member };
