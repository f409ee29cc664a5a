'use strict';

const { Buffer } = require('../buffer/buffer');
const { validateInteger, validateString } = require('../errors/validate');
const { readPolicy } = require('./policy');

const native = binding('tls');
const errors = () => require('../errors/errors');
require('./authorities');

const TICKET_KEY_BYTES = 48;
const MOST_TICKET_KEYS = 16;

/**
 * The servers that were given the same ticket keys resume each other's sessions.
 * @type {Map<string, Token<'Engines'>>}
 */
const byTicketKeys = new Map();

/**
 * @param {unknown} value
 * @param {string} name
 */
function toBytes(value, name) {
  if (typeof value === 'string') return Buffer.from(value);
  if (ArrayBuffer.isView(value))
    return Buffer.from(value.buffer, value.byteOffset, value.byteLength);
  throw errors().invalidArgType(name, ['string', 'Buffer', 'TypedArray', 'DataView'], value);
}

/**
 * @param {unknown} option
 * @returns {any[]}
 */
const each = (option) => (Array.isArray(option) ? option : option ? [option] : []);

/** What Node keeps in `secureContext.context`, with the methods that programs call on it. */
class Credentials {
  /** @type {Token<'Engines'> | undefined} */
  #engines;
  /** @type {Buffer | undefined} */
  #ticketKeys;
  #sessionSeconds;
  token;

  /** @param {TlsOptions} options */
  constructor(options) {
    this.token = native.createContext(readPolicy(options), !options.ca);
    this.#sessionSeconds = options.sessionTimeout ?? 0;
  }

  /** @param {unknown} pem */
  addCACert(pem) {
    native.addAuthorities(this.token, toBytes(pem, 'options.ca'));
  }

  /** @param {unknown} pem */
  addCRL(pem) {
    native.addCrls(this.token, toBytes(pem, 'options.crl'));
  }

  /** @param {unknown} pem */
  setCert(pem) {
    native.addChain(this.token, toBytes(pem, 'options.cert'));
  }

  /**
   * @param {unknown} pem
   * @param {string | null} [passphrase]
   */
  setKey(pem, passphrase) {
    const bytes = toBytes(pem, 'options.key');
    validateString(passphrase ?? '', 'options.passphrase');
    native.addKey(this.token, bytes, Buffer.from(passphrase ?? ''));
  }

  /**
   * @param {unknown} pfx
   * @param {unknown} [passphrase]
   */
  loadPKCS12(pfx, passphrase) {
    const text = toBytes(passphrase || '', 'options.passphrase').toString();
    native.addPfx(this.token, toBytes(pfx, 'options.pfx'), text);
  }

  getCertificate() {
    const der = native.certificate(this.token);
    return der ? Buffer.from(der) : null;
  }

  /** A server's, which remember its sessions. */
  get engines() {
    return (this.#engines ??= native.newEngines(this.#sessionSeconds));
  }

  getTicketKeys() {
    if (!this.#ticketKeys) this.#name(Buffer.from(native.random(TICKET_KEY_BYTES)));
    return Buffer.from(/** @type {Buffer} */ (this.#ticketKeys));
  }

  /** @param {ArrayBufferView} keys */
  setTicketKeys(keys) {
    const copy = Buffer.from(toBytes(keys, 'keys'));
    this.#engines = byTicketKeys.get(copy.toString('hex'));
    this.#name(copy);
  }

  /** @param {Buffer} keys */
  #name(keys) {
    this.#ticketKeys = keys;
    byTicketKeys.set(keys.toString('hex'), this.engines);
    if (byTicketKeys.size > MOST_TICKET_KEYS) byTicketKeys.delete([...byTicketKeys.keys()][0]);
  }
}

class SecureContext {
  /** @param {TlsOptions} [options] */
  constructor(options = {}) {
    this.context = new Credentials(options);
  }
}

/** @param {TlsOptions} options */
function checkOptions(options) {
  const { sessionTimeout, ticketKeys, sessionIdContext } = options;
  validateInteger(sessionTimeout ?? 0, 'options.sessionTimeout', 0, 2 ** 31 - 1);
  validateString(sessionIdContext ?? '', 'options.sessionIdContext');
  if (options.dhparam) toBytes(options.dhparam, 'options.dhparam');
  if ((ticketKeys ?? null) !== null && !ArrayBuffer.isView(ticketKeys)) {
    throw errors().invalidArgType(
      'options.ticketKeys',
      ['Buffer', 'TypedArray', 'DataView'],
      ticketKeys,
    );
  } else if (ticketKeys && ticketKeys.byteLength !== TICKET_KEY_BYTES) {
    throw errors().invalidArgValue(
      'options.ticketKeys',
      ticketKeys.byteLength,
      'must be exactly 48 bytes',
    );
  }
  const ofEngines = ['privateKeyEngine', 'privateKeyIdentifier', 'clientCertEngine'].filter(
    (name) => (options[name] ?? null) !== null,
  );
  for (const name of ofEngines) {
    if (typeof options[name] === 'string') continue;
    throw errors().invalidArgType(
      `options.${name}`,
      ['string', 'null', 'undefined'],
      options[name],
    );
  }
  if (ofEngines.length > 0) throw errors().notBuilt(`The TLS option ${ofEngines[0]}`);
}

/** @param {TlsOptions | null} [given] */
function createSecureContext(given) {
  const options = given ?? {};
  checkOptions(options);
  const secure = new SecureContext(options);
  const { context } = secure;
  for (const ca of each(options.ca)) context.addCACert(ca);
  for (const cert of each(options.cert)) context.setCert(cert);
  for (const key of each(options.key)) {
    const named = Array.isArray(options.key) ? key : undefined;
    context.setKey(
      named?.pem ?? key,
      named?.passphrase === undefined ? options.passphrase : named.passphrase,
    );
  }
  for (const crl of each(options.crl)) context.addCRL(crl);
  for (const pfx of each(options.pfx)) {
    context.loadPKCS12(pfx.buf ?? pfx, pfx.passphrase || options.passphrase);
  }
  if (options.ticketKeys) context.setTicketKeys(options.ticketKeys);
  return secure;
}

module.exports = { Credentials, SecureContext, createSecureContext };
