'use strict';

const { Buffer } = require('../buffer/buffer');
const { coded, invalidArgType, invalidArgValue } = require('../errors/errors');
const { validateBoolean, validateObject, validateString } = require('../errors/validate');
const { cloneable } = require('../messaging/cloneable');
const { showFields } = require('../web/interface');
const { algorithmOf, textOrBinary } = require('./inputs');
const { half, keyObjects } = require('./material');
const names = require('./x509-names');

const native = binding('crypto/certificate');
const keys = binding('crypto/keys');

/** @type {Record<string, [bits: number, nist?: string] | undefined>} */
const CURVES = {
  prime192v1: [192, 'P-192'],
  secp224r1: [224, 'P-224'],
  prime256v1: [256, 'P-256'],
  secp384r1: [384, 'P-384'],
  secp521r1: [521, 'P-521'],
};

/** @param {number} time */
function dateText(time) {
  const [, day, month, year, clock] = new Date(time).toUTCString().split(' ');
  return `${month} ${String(Number(day)).padStart(2)} ${clock} ${year} GMT`;
}

/** @param {ArrayBuffer} bytes */
const hexOf = (bytes) => Buffer.from(bytes).toString('hex').toUpperCase();

/** @type {(name: string, options: Record<string, any>) => import('./x509-names').Rules & { subject: string }} */
function rulesOf(name, options) {
  validateObject(options, 'options');
  const {
    subject = 'default',
    wildcards = true,
    partialWildcards = true,
    multiLabelWildcards = false,
    singleLabelSubdomains = false,
  } = options;
  const rules = { wildcards, partialWildcards, multiLabelWildcards, singleLabelSubdomains };
  validateString(subject, 'options.subject');
  for (const [key, value] of Object.entries(rules)) validateBoolean(value, `options.${key}`);
  if (!['default', 'always', 'never'].includes(subject)) {
    throw invalidArgValue('options.subject', subject);
  }
  if (name.includes('\0')) throw coded(TypeError, 'ERR_INVALID_ARG_VALUE', 'Invalid name');
  return { subject, ...rules };
}

/** @type {(key: unknown, type: string) => import('./material').Handle} */
function handleOf(key, type) {
  if (!keyObjects.has(key)) throw invalidArgType('pkey', 'KeyObject', key);
  const material = keyObjects.of(key);
  if (material.type !== type || !material.handle) throw invalidArgValue('pkey', key);
  return material.handle;
}

class X509Certificate {
  #facts;

  /** @type {object | undefined} */
  #publicKey;

  /** @param {unknown} buffer PEM or DER */
  constructor(buffer) {
    this.#facts = native.read(textOrBinary(buffer, 'buffer'));
  }

  get subject() {
    return names.multiline(this.#facts.subject);
  }

  get subjectAltName() {
    return this.#facts.altNames?.map(names.generalText).join(', ');
  }

  get issuer() {
    return names.multiline(this.#facts.issuer);
  }

  /** TLS defines this on a certificate whose issuer it knows. */
  get issuerCertificate() {
    return undefined;
  }

  get infoAccess() {
    return this.#facts.infoAccess
      ?.map(({ method, location }) => `${method} - ${names.generalText(location)}`)
      .join('\n');
  }

  get validFrom() {
    return dateText(this.#facts.validFrom);
  }

  get validTo() {
    return dateText(this.#facts.validTo);
  }

  get validFromDate() {
    return new Date(this.#facts.validFrom);
  }

  get validToDate() {
    return new Date(this.#facts.validTo);
  }

  get fingerprint() {
    return this.#fingerprint('sha1');
  }

  get fingerprint256() {
    return this.#fingerprint('sha256');
  }

  get fingerprint512() {
    return this.#fingerprint('sha512');
  }

  get keyUsage() {
    return this.#facts.usages?.slice();
  }

  get serialNumber() {
    const { serialNumber } = this.#facts;
    const digits = (serialNumber < 0n ? -serialNumber : serialNumber).toString(16).toUpperCase();
    return `${serialNumber < 0n ? '-' : ''}${serialNumber && digits.length % 2 ? '0' : ''}${digits}`;
  }

  get signatureAlgorithm() {
    return native.signatureName(this.#facts.signatureOid);
  }

  get signatureAlgorithmOid() {
    return this.#facts.signatureOid;
  }

  get raw() {
    return Buffer.from(this.#facts.der.slice(0));
  }

  get publicKey() {
    return (this.#publicKey ??= require('./keys').wrap(half(this.#handle())));
  }

  get ca() {
    return this.#facts.ca;
  }

  toString() {
    const lines = this.raw.toString('base64').replace(/.{1,64}/g, '$&\n');
    return `-----BEGIN CERTIFICATE-----\n${lines}-----END CERTIFICATE-----\n`;
  }

  toJSON() {
    return this.toString();
  }

  /** @type {(name: string, options?: object) => string | undefined} */
  checkHost(name, options = {}) {
    validateString(name, 'name');
    const rules = rulesOf(name, options);
    return this.#names('DNS', 'CN', rules).find((each) => names.matchesHost(each, name, rules));
  }

  /** @type {(email: string, options?: object) => string | undefined} */
  checkEmail(email, options = {}) {
    validateString(email, 'email');
    const all = this.#names('email', 'emailAddress', rulesOf(email, options));
    return all.some((each) => names.matchesEmail(each, email)) ? email : undefined;
  }

  /** @type {(ip: string, options?: object) => string | undefined} */
  checkIP(ip, options = {}) {
    validateString(ip, 'ip');
    const { isIP, SocketAddress } = require('node:net');
    if (!isIP(ip)) throw coded(TypeError, 'ERR_INVALID_ARG_VALUE', 'Invalid IP');
    /** @param {string} address */
    const shortest = (address) =>
      isIP(address) === 6 ? new SocketAddress({ address, family: 'ipv6' }).address : address;
    const all = this.#names('IP Address', '', rulesOf(ip, options));
    return all.map(shortest).includes(shortest(ip)) ? ip : undefined;
  }

  /** @param {object} otherCert */
  checkIssued(otherCert) {
    if (!(#facts in Object(otherCert)))
      throw invalidArgType('otherCert', 'X509Certificate', otherCert);
    return native.isIssuedBy(this.#facts.der, /** @type {this} */ (otherCert).#facts.der);
  }

  /** @param {unknown} key */
  checkPrivateKey(key) {
    return keys.matches(handleOf(key, 'private'), this.#handle());
  }

  /** @param {unknown} key */
  verify(key) {
    return native.isSignedBy(this.#facts.der, handleOf(key, 'public'));
  }

  toLegacyObject() {
    const { subject, issuer, infoAccess } = this.#facts;
    /** @param {typeof subject} name */
    const attributes = (name) =>
      names.grouped(
        name.map(({ type, value }) => [type, value]),
        false,
      );
    /** @type {[string, string][] | undefined} */
    const access = infoAccess?.map(({ method, location }) => [
      `${method} - ${location.type}`,
      names.valueOf(location),
    ]);
    const { modulus, exponent, pubkey, bits, asn1Curve, nistCurve } = this.#legacyKey();
    return {
      subject: attributes(subject),
      issuer: attributes(issuer),
      subjectaltname: this.subjectAltName,
      infoAccess: access && names.grouped(access, true),
      ca: this.ca,
      modulus,
      exponent,
      pubkey,
      bits,
      valid_from: this.validFrom,
      valid_to: this.validTo,
      fingerprint: this.fingerprint,
      fingerprint256: this.fingerprint256,
      fingerprint512: this.fingerprint512,
      ext_key_usage: this.keyUsage,
      serialNumber: this.serialNumber,
      raw: this.raw,
      asn1Curve,
      nistCurve,
    };
  }

  /** @returns {Record<string, unknown>} */
  #legacyKey() {
    let handle;
    try {
      handle = this.#handle();
    } catch {
      // The rest of a certificate is of use even if its key is of an unknown kind.
      return {};
    }
    const { modulusLength, publicExponent, namedCurve } = keys.details(handle);
    const { n, x, y } = keys.members(handle);
    if (keys.type(handle) === 'rsa') {
      const exponent = `0x${/** @type {bigint} */ (publicExponent).toString(16).toUpperCase()}`;
      const pubkey = Buffer.from(this.#facts.spki.slice(0));
      return { modulus: hexOf(n), exponent, pubkey, bits: modulusLength };
    }
    if (!y) return {};
    const [bits, nistCurve] = CURVES[String(namedCurve)] ?? [8 * x.byteLength];
    const pubkey = Buffer.concat([Buffer.of(4), Buffer.from(x), Buffer.from(y)]);
    return { pubkey, bits, asn1Curve: namedCurve, nistCurve };
  }

  #handle() {
    return keys.read(this.#facts.spki, 'spki', undefined, false);
  }

  /** @param {string} hash */
  #fingerprint(hash) {
    const digest = binding('crypto').digest(undefined, algorithmOf(hash, 'hash'), this.#facts.der);
    const digits = hexOf(digest);
    return Array.from({ length: digest.byteLength }, (_, i) => digits.slice(2 * i, 2 * i + 2)).join(
      ':',
    );
  }

  /**
   * Returns the alternative names of one type, and those of the subject's attributes that count.
   * @type {(type: string, attribute: string, rules: { subject: string }) => string[]}
   */
  #names(type, attribute, { subject }) {
    const alternatives = this.#facts.altNames?.filter((name) => name.type === type) ?? [];
    const counts = subject === 'always' || (subject === 'default' && alternatives.length === 0);
    const attributes = this.#facts.subject.filter((each) => counts && each.type === attribute);
    return [...alternatives, ...attributes].map(({ value }) => value);
  }

  static {
    cloneable('crypto/x509', {
      pack: (object) => (#facts in object ? { der: object.#facts.der } : undefined),
      unpack: ({ der }) => new X509Certificate(der),
    });
  }
}

const SHOWN =
  'subject subjectAltName issuer infoAccess validFrom validTo validFromDate validToDate ' +
  'fingerprint fingerprint256 fingerprint512 keyUsage serialNumber signatureAlgorithm ' +
  'signatureAlgorithmOid';

showFields(X509Certificate, (certificate) =>
  Object.fromEntries(SHOWN.split(' ').map((name) => [name, Reflect.get(certificate, name)])),
);

module.exports = { X509Certificate };
