'use strict';
const assert = require('node:assert');
const vm = require('node:vm');
const { test } = require('../harness');

function stackOf(work) {
  try {
    work();
  } catch (error) {
    return error.stack;
  }
}

test('a script of this context sees globals and no locals', () => {
  assert.strictEqual(vm.runInThisContext('typeof process + typeof stackOf'), 'objectundefined');
});

test('an error shows its line, and its stack heeds the offsets', () => {
  const code = 'throw new Error("no")';
  const options = { filename: 'page.html', lineOffset: 9, columnOffset: 20 };
  const stack = stackOf(() => vm.runInNewContext(code, {}, options));
  assert.ok(
    stack.startsWith(`page.html:10\n${code}\n^\n\nError: no\n    at page.html:10:27\n`),
    stack,
  );
  const quiet = { ...options, lineOffset: -1, displayErrors: false };
  assert.match(
    stackOf(() => vm.runInThisContext(`\n\n${code}`, quiet)),
    /^Error: no\n +at page.html:2:7\n/,
  );
  assert.match(
    stackOf(() => new vm.Script('\na b', 'bad.js')),
    /^bad.js:2\na b\n {2}\^\n\nSyntaxError/,
  );
});

test('compileFunction takes parameters, scopes and a context', () => {
  const parsingContext = vm.createContext({ c: 3, b: 0 });
  const options = { parsingContext, contextExtensions: [{ b: 0 }, { b: 2 }] };
  const sum = vm.compileFunction('return a + b + c', ['a'], options);
  assert.strictEqual(sum(1), 6);
  assert.strictEqual(`${sum}`, 'function (a) {\nreturn a + b + c\n}');
  assert.match(
    stackOf(vm.compileFunction('\nthrow new Error', [], { filename: 'f' })),
    /at f:2:7\n/,
  );
  assert.throws(() => vm.compileFunction('}}); (function () {{'), SyntaxError);
});

test('a timeout passes every catch and finally, and belongs to the run that set it', () => {
  const timedOut = (ms) => ({ code: 'ERR_SCRIPT_EXECUTION_TIMEOUT', message: RegExp(` ${ms}ms`) });
  const spin = 'try { for (const end = Date.now() + 5000; Date.now() < end; ); } finally {}';
  assert.throws(() => vm.runInNewContext(spin, {}, { timeout: 20 }), timedOut(20));
  const inner = () => vm.runInNewContext('for (;;);', {}, { timeout: 1e6 });
  const context = { inner };
  const code = 'try { inner() } catch { escaped = 1 } finally { escaped = 2 }';
  assert.throws(() => vm.runInNewContext(code, context, { timeout: 10 }), timedOut(10));
  assert.strictEqual(context.escaped, undefined);
  assert.strictEqual(vm.runInNewContext('1', {}, { timeout: 1000 }), 1);
});

test('cached data is taken only for its own code', () => {
  const cachedData = new vm.Script('1 + 1').createCachedData();
  assert.strictEqual(new vm.Script('1 + 1', { cachedData }).cachedDataRejected, false);
  assert.strictEqual(new vm.Script('1 + 22', { cachedData }).cachedDataRejected, true);
});

test('import() needs to be given a loader', async () => {
  const code = 'import("node:vm")';
  const missing = { code: 'ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING' };
  await assert.rejects(vm.runInThisContext(code), missing);
  await assert.rejects(vm.runInNewContext('eval("imp" + "ort(`node:fs`)")'), missing);
  const importModuleDynamically = vm.constants.USE_MAIN_CONTEXT_DEFAULT_LOADER;
  const namespace = await vm.runInNewContext(code, {}, { importModuleDynamically });
  assert.strictEqual(namespace.default, vm);
});

test('modules are linked by the program, under their flag', () => {
  assert.strictEqual(vm.SourceTextModule, undefined);
  const flags = ['--no-warnings', '--experimental-vm-modules', `${__dirname}/modules.js`];
  const { stdout, stderr } = require('node:child_process').spawnSync(process.execPath, flags);
  assert.strictEqual(`${stderr}${stdout}`, 'done\n');
});

test('a timeout ends a regular expression that backtracks', () => {
  const code = String.raw`try { /^(a+)+\1b/.test('a'.repeat(60)); } catch {}`;
  assert.throws(() => vm.runInThisContext(code, { timeout: 5 }), {
    code: 'ERR_SCRIPT_EXECUTION_TIMEOUT',
  });
});
