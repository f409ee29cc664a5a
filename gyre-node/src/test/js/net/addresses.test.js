'use strict';

const assert = require('assert');
const dns = require('dns');
const net = require('net');
const { promisify } = require('util');
const { test } = require('../harness');

test('isIP tells the families apart, and refuses near misses', () => {
  const cases = {
    4: ['0.0.0.0', '255.255.255.255'],
    6: ['::', '1::', '::ffff:1.2.3.4', '1:2:3:4:5:6:7:8', '1:2:3:4:5:6:7::', 'fe80::1%eth0'],
    0: ['', '1.2.3', '01.2.3.4', '256.0.0.0', ':::', '1::2::3', '1.2.3.4::', '12345::', '::1%'],
  };
  for (const [family, texts] of Object.entries(cases)) {
    for (const text of texts) assert.strictEqual(net.isIP(text), Number(family), text);
  }
});

test('a SocketAddress has the shortest form', () => {
  const shortest = (address) => new net.SocketAddress({ address, family: 'ipv6' }).address;
  assert.strictEqual(shortest('1:0:0:2:0:0:0:3'), '1:0:0:2::3');
  assert.strictEqual(shortest('1:0:2:3:4:5:6:7'), '1:0:2:3:4:5:6:7');
  assert.strictEqual(shortest('::ffff:102:304'), '::ffff:1.2.3.4');
  assert.strictEqual(net.SocketAddress.parse('[::1]:81').port, 81);
});

test('a BlockList covers addresses, ranges and subnets, mapped or not', () => {
  const list = new net.BlockList();
  list.addAddress('10.0.0.1');
  list.addRange('10.1.0.5', '10.1.0.9');
  list.addSubnet('10.2.0.0', 23);
  const blocked = ['10.0.0.1', '10.1.0.9', '10.2.1.255'];
  const all = [...blocked, '10.0.0.2', '10.1.0.10', '10.2.2.0'];
  assert.deepStrictEqual(
    all.filter((each) => list.check(each)),
    blocked,
  );
  assert.ok(list.check('::ffff:10.0.0.1', 'ipv6'));
  const copy = new net.BlockList();
  copy.fromJSON(JSON.stringify(list));
  assert.deepStrictEqual(copy.rules.sort(), list.rules.sort());
});

test('lookup finds localhost in each of its forms', async () => {
  const found = { address: '127.0.0.1', family: 4 };
  assert.deepStrictEqual(await promisify(dns.lookup)('localhost', 4), found);
  assert.deepStrictEqual(await dns.promises.lookup('127.0.0.1', { all: true }), [found]);
  assert.throws(() => dns.lookup('localhost', 5, () => {}), { code: 'ERR_INVALID_ARG_VALUE' });
});

test('a cloned BlockList shares its rules, and a cloned SocketAddress keeps its fields', () => {
  const list = new net.BlockList();
  const address = new net.SocketAddress({ address: '10.0.0.1', port: 80 });
  const clone = structuredClone({ list, address });
  list.addAddress(address);
  assert.strictEqual(clone.list.check(clone.address), true);
  assert.strictEqual(clone.address.port, 80);
  assert.match(require('util').inspect(list), /Address: IPv4 10\.0\.0\.1/);
});
