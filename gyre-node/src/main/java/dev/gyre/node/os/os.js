'use strict';

const { defineLazy } = require('../lazy/lazy');
const { arch, platform } = require('../process/machine');

const machine = () => binding('process/machine');
const failures = () => require('../process/failures');

function tmpdir() {
  const folder = process.env.TMPDIR || process.env.TMP || process.env.TEMP || '/tmp';
  return folder.length > 1 && folder.endsWith('/') ? folder.slice(0, -1) : folder;
}

function user() {
  const found = binding('process/accounts').user();
  if (found === undefined) throw failures().systemFailure('uv_os_get_passwd', 'ENOENT');
  return found;
}

/** @param {{ encoding?: BufferEncoding | 'buffer' }} [options] */
function userInfo(options) {
  const { username: name, uid, gid, homedir: home, shell: login } = user();
  const { encodeName } = require('../fs/arguments');
  const [username, homedir, shell = null] = [name, home, login].map(
    (text) => text && encodeName(text, options?.encoding),
  );
  return { __proto__: null, uid, gid, username, homedir, shell };
}

const cpus = () =>
  machine()
    .processors()
    .map(({ model, speed, times: [user, nice, sys, idle, irq] }) => ({
      model,
      speed,
      times: { user, nice, sys, idle, irq },
    }));

/** @param {number} pid */
const validatePid = (pid) =>
  require('../errors/validate').validateInteger(pid, 'pid', -(2 ** 31), 2 ** 31 - 1);

function getPriority(pid = 0) {
  validatePid(pid);
  const found = machine().priority(pid);
  if (typeof found === 'string') throw failures().systemFailure('uv_os_getpriority', found);
  return found;
}

/**
 * @param {number} pid
 * @param {number} [priority]
 */
function setPriority(pid, priority) {
  if (priority === undefined) [pid, priority] = [0, pid];
  validatePid(pid);
  require('../errors/validate').validateInteger(priority, 'priority', -20, 19);
  const code = machine().setPriority(pid, priority);
  if (code !== undefined) throw failures().systemFailure('uv_os_setpriority', code);
}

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
  for (const { name, address, prefix, mac, internal, scopeid } of machine().addresses()) {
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
      ...(isV6 && { scopeid }),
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
  homedir: () => process.env.HOME ?? user().homedir,
  uptime: () => machine().uptime(),
  totalmem: () => machine().memory(false),
  freemem: () => machine().memory(true),
  availableParallelism: () => machine().parallelism(),
  loadavg: () => machine().loadAverages(),
  version: () => machine().version(),
  cpus,
  networkInterfaces,
  tmpdir,
  userInfo,
  getPriority,
  setPriority,
};
// Programs write `${os.hostname}` by mistake, and on Node it works.
const FACTS = `arch platform type machine endianness release version hostname homedir tmpdir uptime \
totalmem freemem availableParallelism`;
for (const name of FACTS.split(' ')) {
  const read = Reflect.get(os, name);
  read[Symbol.toPrimitive] = () => read();
}
for (const name of ['EOL', 'devNull']) Object.defineProperty(os, name, { writable: false });
defineLazy(os, { constants: () => require('../process/constants') });

module.exports = os;
