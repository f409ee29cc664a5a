'use strict';
// It needs --experimental-vm-modules, which scripts.test.js gives it.
const assert = require('node:assert/strict');
const { createContext, runInContext, SourceTextModule, SyntheticModule } = require('node:vm');

async function graphRunsInItsContext() {
  const context = createContext({ base: 40 });
  const two = new SyntheticModule(['n'], () => two.setExport('n', 2), { context });
  const sources = {
    main: "import { sum } from 'sum'; export const all = [sum, import.meta.name, (await import('two')).n];",
    sum: "import { n } from 'two'; import 'main'; export const sum = base + n;",
  };
  const known = { two };
  const find = (identifier) =>
    (known[identifier] ??= new SourceTextModule(sources[identifier], {
      ...{ context, identifier, importModuleDynamically: find },
      initializeImportMeta: (meta, module) => (meta.name = module.identifier),
    }));
  const main = find('main');
  assert.deepEqual([main.status, ...main.dependencySpecifiers], ['unlinked', 'sum']);
  await assert.rejects(main.evaluate(), { code: 'ERR_VM_MODULE_STATUS' });
  await main.link(find);
  assert.equal(known.sum.status, 'linked');
  await main.evaluate();
  assert.deepEqual([...main.namespace.all], [42, 'main', 2]);
  assert.ok(main.namespace.all instanceof runInContext('Array', context));
  assert.deepEqual([main.status, known.sum.status, two.status], Array(3).fill('evaluated'));
}

async function failuresAreKept() {
  const throwing = new SourceTextModule('throw 7');
  await throwing.link(assert.fail);
  await assert.rejects(throwing.evaluate(), (thrown) => thrown === 7);
  assert.deepEqual([throwing.status, throwing.error], ['errored', 7]);
  const link = (found) => new SourceTextModule("import 'a'").link(() => found);
  await assert.rejects(link({}), { code: 'ERR_VM_MODULE_NOT_MODULE' });
  await assert.rejects(link(throwing), { code: 'ERR_VM_MODULE_LINK_FAILURE' });
  const foreign = new SourceTextModule('', { context: createContext() });
  await assert.rejects(link(foreign), { code: 'ERR_VM_MODULE_DIFFERENT_CONTEXT' });
}

graphRunsInItsContext()
  .then(failuresAreKept)
  .then(() => console.log('done'));
