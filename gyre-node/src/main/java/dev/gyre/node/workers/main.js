'use strict';
// The life of a worker: that of a process, with less to say over the process.

const lifecycle = require('../start/main');
const { defineLazy, links } = require('../lazy/lazy');
const process = require('../process/process');

const host = binding('process');

/** @param {string} what */
const unsupported = (what) =>
  require('../errors/errors').coded(
    TypeError,
    'ERR_WORKER_UNSUPPORTED_OPERATION',
    `${what} is not supported in workers`,
  );

function restrictProcess() {
  const hasChannel = 'NODE_CHANNEL_FD' in host.env();
  const names = 'abort chdir execve initgroups setegid seteuid setgid setgroups setuid';
  for (const name of `${names}${hasChannel ? ' send disconnect' : ''}`.split(' ')) {
    const refuse = () => {
      throw unsupported(`process.${name}()`);
    };
    Reflect.set(process, name, Object.assign(refuse, { disabled: true }));
  }
  for (const name of hasChannel ? ['channel', 'connected'] : []) {
    const get = () => {
      throw unsupported(`process.${name}`);
    };
    Object.defineProperty(process, name, { get, configurable: true });
  }
  // The main thread may change it at any time.
  process.cwd = () => host.cwd();
  process.umask = (/** @type {unknown} */ mask = undefined) => {
    if (mask !== undefined) throw unsupported('Setting process.umask()');
    return require('../fs/process').umask();
  };
  defineLazy(process, {
    stdin: () => require('./inner-stdio').createInput(),
    stdout: () => require('./inner-stdio').createOutput(1),
    stderr: () => require('./inner-stdio').createOutput(2),
  });
}

/**
 * @param {{ kind: string, text: string }} entry
 * @param {boolean} [byImport] whether modules were imported first
 */
function run({ kind, text }, byImport) {
  if (kind === 'eval') {
    require('../loader/entry').exposeBuiltins();
    return require('../loader/entry-flags').runText('[worker eval]', text);
  }
  if (kind === 'file' && !byImport) return require('../loader/commonjs').Module.runMain(text);
  const url = kind === 'url' ? text : binding('loader/modules').toUrl(text);
  return require('../loader/esm').runMainAt(url);
}

function main() {
  const { birth: given, closesFiles, control } = require('./thread');
  const birth = /** @type {NonNullable<typeof given>} */ (given);
  restrictProcess();
  if (closesFiles) defineLazy(links, { unmanaged: () => require('./unmanaged') });
  if (birth.variables) require('./shared-env').shareEnv(birth.variables);
  if (birth.kind !== 'url') {
    process.argv.splice(1, 0, birth.kind === 'file' ? birth.text : '[worker eval]');
  }
  control().say('online');
  if (host.hasFlags) require('../start/flags').startWith((byImport) => run(birth, byImport), true);
  else run(birth);
}

module.exports = { ...lifecycle, main };
