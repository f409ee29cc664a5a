'use strict';
// Makes keys, certificates and lists of revoked ones.

const crypto = require('crypto');

function der(tag, ...parts) {
  const body = Buffer.concat(
    parts
      .flat()
      .filter(Boolean)
      .map((part) => Buffer.from(part)),
  );
  const size = body.length;
  const length = size < 128 ? [size] : size < 256 ? [0x81, size] : [0x82, size >> 8, size & 255];
  return Buffer.concat([Buffer.of(tag, ...length), body]);
}

const hex = (text) => Buffer.from(text, 'hex');
const sequence = (...parts) => der(0x30, ...parts);
const integer = (small) => der(2, Buffer.of(small));
const oid = (text) => der(6, hex(text));
const TRUE = hex('0101ff');
const nameOf = (common) => sequence(der(0x31, sequence(oid('550403'), der(12, common))));
const year = (number) =>
  der(number < 2050 ? 0x17 : 0x18, `${number}0101000000Z`.slice(number < 2050 ? 2 : 0));
const extension = (id, value, critical) => sequence(oid(id), critical && TRUE, der(4, value));
const host = (name) =>
  /^[\d.]+$/.test(name) ? der(0x87, Buffer.from(name.split('.').map(Number))) : der(0x82, name);
const subtrees = (tag, names) =>
  names &&
  der(
    tag,
    names.map((name) => sequence(host(name))),
  );

const ALGORITHMS = {
  ecsha256: '2a8648ce3d040302',
  ecsha1: '2a8648ce3d0401',
  rsasha256: '2a864886f70d01010b',
};

function signed(label, issuerKey, hash, describe) {
  const type = issuerKey.asymmetricKeyType;
  const algorithm = sequence(oid(ALGORITHMS[type + hash]), type === 'rsa' && hex('0500'));
  const body = describe(algorithm);
  const whole = sequence(body, algorithm, der(3, Buffer.of(0), crypto.sign(hash, body, issuerKey)));
  const text = whole
    .toString('base64')
    .match(/.{1,64}/g)
    .join('\n');
  return `-----BEGIN ${label}-----\n${text}\n-----END ${label}-----\n`;
}

let serials = 0;

/** With no issuer it signs itself. `chain` has it and its issuers but the root. */
function issue(name, issuer, options = {}) {
  const { ca, depth, names, usage, purpose, permits, excludes, odd, rsa } = options;
  const { from = 2020, to = 2120, hash = 'sha256' } = options;
  const { publicKey, privateKey } = rsa
    ? crypto.generateKeyPairSync('rsa', { modulusLength: rsa })
    : crypto.generateKeyPairSync('ec', { namedCurve: 'prime256v1' });
  const serial = ++serials;
  const extensions = sequence(
    extension('551d13', sequence(ca && TRUE, depth !== undefined && integer(depth)), true),
    names && extension('551d11', sequence(names.map(host))),
    usage && extension('551d0f', der(3, Buffer.of(0, usage)), true),
    purpose && extension('551d25', sequence(oid(`2b0601050507030${purpose}`))),
    (permits || excludes) &&
      extension('551d1e', sequence(subtrees(0xa0, permits), subtrees(0xa1, excludes)), true),
    odd && extension('2a0304', hex('0500'), true),
  );
  const cert = signed('CERTIFICATE', issuer?.privateKey ?? privateKey, hash, (algorithm) =>
    sequence(
      [der(0xa0, integer(2)), integer(serial), algorithm, nameOf(issuer?.name ?? name)],
      [
        sequence(year(from), year(to)),
        nameOf(name),
        publicKey.export({ type: 'spki', format: 'der' }),
      ],
      der(0xa3, extensions),
    ),
  );
  const key = privateKey.export({ type: 'pkcs8', format: 'pem' });
  return { name, serial, privateKey, key, cert, chain: issuer ? cert + issuer.chain : '' };
}

const revoke = (issuer, revoked, to = 2120) =>
  signed('X509 CRL', issuer.privateKey, 'sha256', (algorithm) =>
    sequence(
      [algorithm, nameOf(issuer.name), year(2020), year(to)],
      revoked && sequence(sequence(integer(revoked.serial), year(2020))),
    ),
  );

module.exports = { issue, revoke };
