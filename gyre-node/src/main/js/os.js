'use strict';

const { unbuilt } = require('./internal/errors');
const { defineLazy } = require('./internal/lazy');
const { arch, platform } = require('./internal/process/machine');

const machine = () => binding('process/machine');

function tmpdir() {
  const folder = process.env.TMPDIR || process.env.TMP || process.env.TEMP || '/tmp';
  return folder.length > 1 && folder.endsWith('/') ? folder.slice(0, -1) : folder;
}

/** @param {{ encoding?: BufferEncoding | 'buffer' }} [options] */
function userInfo(options) {
  const [name, uid, gid, home] = machine().user();
  const { encodeName } = require('./internal/fs/arguments');
  const [username, homedir, shell = null] = [name, home, process.env.SHELL].map(
    (text) => text && encodeName(text, options?.encoding),
  );
  return { uid, gid, username, homedir, shell };
}

/** The JDK knows only how many there are. */
const cpus = () =>
  Array.from({ length: machine().processors() }, () => ({
    model: 'unknown',
    speed: 0,
    times: { user: 0, nice: 0, sys: 0, idle: 0, irq: 0 },
  }));

/**
 * @param {number} prefix
 * @param {boolean} isV6
 */
function netmaskOf(prefix, isV6) {
  const bits = '1'.repeat(prefix).padEnd(isV6 ? 128 : 32, '0');
  const groups = (bits.match(isV6 ? /.{16}/g : /.{8}/g) ?? []).map((group) => parseInt(group, 2));
  if (!isV6) return groups.join('.');
  const set = groups.filter(Boolean).map((group) => group.toString(16));
  return set.join(':') + (set.length < 8 ? '::' : '');
}

function networkInterfaces() {
  /** @type {Record<string, object[]>} */
  const byName = {};
  for (const [name, address, prefix, mac, internal] of machine().interfaces()) {
    const isV6 = address.includes(':');
    const netmask = netmaskOf(prefix, isV6);
    const family = isV6 ? 'IPv6' : 'IPv4';
    const cidr = `${address}/${prefix}`;
    (byName[name] ??= [])[isV6 ? 'push' : 'unshift']({
      address,
      netmask,
      family,
      mac,
      internal,
      cidr,
    });
  }
  return byName;
}

const os = {
  EOL: '\n',
  devNull: '/dev/null',
  arch: () => arch,
  platform: () => platform,
  type: () => platform[0].toUpperCase() + platform.slice(1),
  machine: () => (arch === 'x64' ? 'x86_64' : binding('process').osArch),
  endianness: () => 'LE',
  release: () => machine().release(),
  hostname: () => machine().hostname(),
  homedir: () => process.env.HOME || machine().user()[3],
  uptime: () => machine().uptime(),
  totalmem: () => machine().totalMemory(),
  freemem: () => machine().freeMemory(),
  availableParallelism: () => machine().processors(),
  loadavg: () => machine().loadAverages(),
  version: () => machine().version(),
  cpus,
  networkInterfaces,
  tmpdir,
  userInfo,
  getPriority: unbuilt('os.getPriority'),
  setPriority: unbuilt('os.setPriority'),
};
for (const name of ['EOL', 'devNull']) Object.defineProperty(os, name, { writable: false });
defineLazy(os, { constants: () => require('./internal/process/constants') });

module.exports = os;
