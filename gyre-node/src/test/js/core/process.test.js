'use strict';
const assert = require('assert');
const { once } = require('events');
const os = require('os');
const { test } = require('../harness');

test('the environment holds only strings', () => {
  process.env.COUNT = 1;
  assert.strictEqual(process.env.COUNT, '1');
});

test('an exit code must be a whole number', () => {
  assert.throws(() => (process.exitCode = 'soon'), { code: 'ERR_INVALID_ARG_TYPE' });
  assert.throws(() => (process.exitCode = 1.5), { code: 'ERR_OUT_OF_RANGE' });
});

test('a process can signal itself', async () => {
  const alive = setInterval(() => {}, 1000);
  const heard = once(process, 'SIGHUP');
  process.kill(process.pid, 'SIGHUP');
  assert.deepStrictEqual(await heard, ['SIGHUP', os.constants.signals.SIGHUP]);
  clearInterval(alive);
});

test('os describes the machine', () => {
  assert.strictEqual(`${os.platform}`, process.platform);
  assert.strictEqual(os.userInfo().uid, process.getuid());
  assert.ok(os.totalmem() >= os.freemem());
  const addresses = Object.values(os.networkInterfaces()).flat();
  assert.strictEqual(addresses.find(({ address }) => address === '127.0.0.1').netmask, '255.0.0.0');
});

test('kill takes a process id as text', () => {
  assert.strictEqual(process.kill(`${process.pid}\n`, 0), true);
  assert.throws(() => process.kill('init', 0), { code: 'ERR_INVALID_ARG_TYPE' });
});

test('ref prefers the symbol to the method', () => {
  const called = [];
  process.ref({ [Symbol.for('nodejs.ref')]: () => called.push('symbol'), ref: assert.fail });
  process.unref({ unref: () => called.push('method') });
  assert.deepStrictEqual(called, ['symbol', 'method']);
});

test('os has the constants of Linux, and encodes names as asked', () => {
  const { errno, priority, signals } = os.constants;
  assert.deepStrictEqual([errno.EWOULDBLOCK, priority.PRIORITY_LOW, signals.SIGIOT], [11, 19, 6]);
  assert.deepStrictEqual(
    os.userInfo({ encoding: 'buffer' }).username,
    Buffer.from(os.userInfo().username),
  );
  assert.throws(() => (os.EOL = '\r'), TypeError);
});

test('process is an instance of its constructor, and answers for each feature', () => {
  assert.ok(process instanceof process.constructor);
  for (const name of ['debug', 'ipv6', 'tls_sni', 'uv']) {
    assert.strictEqual(typeof process.features[name], 'boolean');
  }
});

test("a thread has used some of its process's time", () => {
  const [own, all] = [process.threadCpuUsage(), process.cpuUsage()];
  assert.ok(own.user + own.system > 0 && own.user + own.system <= all.user + all.system);
});

test('a report describes the process and the error', () => {
  const { header, javascriptStack } = process.report.getReport(new RangeError('far'));
  assert.deepStrictEqual(
    [header.processId, javascriptStack.message],
    [process.pid, 'RangeError: far'],
  );
  assert.match(header.glibcVersionRuntime, /^2\.\d+$/);
});

test('what is registered for the end is called then, unless it was taken back', () => {
  const code = `const { finalization: end } = process;
    globalThis.kept = [{ a: 1 }, { b: 1 }, { c: 1 }];
    end.register(kept[0], console.log);
    end.registerBeforeExit(kept[1], console.log);
    end.register(kept[2], console.log);
    end.unregister(kept[2]);`;
  const output = require('child_process').execFileSync(process.execPath, [
    '--no-warnings',
    '-e',
    code,
  ]);
  assert.strictEqual(`${output}`, '{ b: 1 } beforeExit\n{ a: 1 } exit\n');
});
