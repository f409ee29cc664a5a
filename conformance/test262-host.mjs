// Runs tests of test262 in one process, and prints how each run ended. A script has a fresh realm,
// and the modules share this one. Arguments: the checkout, and a file that lists the tests.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import vm from 'node:vm';

const [checkout, list] = process.argv.slice(2);
const LIMITS = { timeout: 60_000, displayErrors: false };

/** @param {string} name */
function read(name) {
  const file = join(checkout, 'test', name);
  const text = readFileSync(file, 'utf8');
  const head = /\/\*---[^]*?---\*\//.exec(text)?.[0] ?? '';
  /** @param {string} key @returns {string[]} */
  const words = (key) =>
    RegExp(`^${key}:\\s*(\\[[^\\]]*|(\\s*- .*)+)`, 'm')
      .exec(head)?.[1]
      .match(/\w[\w.-]*/g) ?? [];
  const flags = words('flags');
  const harness = ['assert.js', 'sta.js', 'doneprintHandle.js', ...words('includes')];
  const throws = /^negative:[^]*?type: (\w+)/m.exec(head)?.[1];
  return { file, text, flags, throws, harness: flags.includes('raw') ? [] : harness };
}

/** @type {Map<string, vm.Script>} */
const scripts = new Map();

/** @param {string} name */
function harnessScript(name) {
  const script =
    scripts.get(name) ?? new vm.Script(readFileSync(join(checkout, 'harness', name), 'utf8'));
  scripts.set(name, script);
  return script;
}

/** Returns the `$262` of a new realm. */
function createRealm() {
  const global = vm.createContext(vm.constants.DONT_CONTEXTIFY);
  /** @param {string} code */
  const evalScript = (code) => vm.runInContext(code, global, LIMITS);
  /** @param {ArrayBuffer} buffer */
  const detachArrayBuffer = (buffer) => void structuredClone(buffer, { transfer: [buffer] });
  return (global.$262 = { global, createRealm, evalScript, detachArrayBuffer });
}

/**
 * Returns why the run failed, or an empty string.
 * @param {ReturnType<typeof read>} test
 * @param {string} mode
 */
async function failureOf({ file, text, flags, throws, harness }, mode) {
  const realm = mode === 'module' ? undefined : createRealm();
  let printed = '';
  Reflect.set(
    realm?.global ?? globalThis,
    'print',
    (/** @type {string} */ line) => (printed += line),
  );
  try {
    for (const script of harness.map(harnessScript)) {
      if (realm) script.runInContext(realm.global);
      else script.runInThisContext();
    }
    const result = realm
      ? void realm.evalScript(mode === 'strict' ? `'use strict';${text}` : text)
      : import(pathToFileURL(file).href);
    await Promise.race([result, setImmediate()]);
  } catch (/** @type {any} */ error) {
    return throws && error?.constructor?.name === throws ? '' : `threw ${String(error)}`;
  }
  await setImmediate();
  if (throws) return `threw no ${throws}`;
  return !flags.includes('async') || printed === 'Test262:AsyncTestComplete'
    ? ''
    : printed || 'never ended';
}

/** @param {string[]} flags */
function modesOf(flags) {
  if (flags.includes('module')) return ['module'];
  if (flags.includes('onlyStrict')) return ['strict'];
  return flags.includes('noStrict') || flags.includes('raw') ? ['sloppy'] : ['sloppy', 'strict'];
}

// Many tests leave a rejection unhandled on purpose.
process.on('unhandledRejection', () => {});
const results = [];
const names = JSON.parse(readFileSync(list, 'utf8'));
for (const [done, name] of names.entries()) {
  if (done % 500 === 0) console.error(`${done} of ${names.length}`);
  const test = read(name);
  for (const mode of modesOf(test.flags)) {
    results.push([`${name} (${mode})`, await failureOf(test, mode)]);
  }
}
console.log(JSON.stringify(results));
