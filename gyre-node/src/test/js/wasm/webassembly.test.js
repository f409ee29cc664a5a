'use strict';
const assert = require('node:assert');
const vm = require('node:vm');
const { test } = require('../harness');
const assemble = require('./assemble');

const { Module, Instance, Memory, Table, Global, Tag, Exception } = WebAssembly;
const { CompileError, LinkError, RuntimeError } = WebAssembly;
const [LOOP, THROW, END, BR, CALL, CALL_INDIRECT, GET] = [3, 8, 0x0b, 0x0c, 0x10, 0x11, 0x20];
const [VOID, CONST, LOAD8, GROW, ADD, DIV, ADD64] = [0x40, 0x41, 0x2d, 0x40, 0x6a, 0x6d, 0x7c];

const run = (parts, env) => new Instance(new Module(assemble(parts)), { env }).exports;
/** A module whose one function is exported as "f". */
const only = (type, ...code) => ({
  types: [type],
  functions: [[0, ...code]],
  exports: [['f', 'function', 0]],
});
const ADDER = only('i32 i32 -> i32', GET, 0, GET, 1, ADD);

test('numbers are converted, i64 is BigInt, and several results are an array', () => {
  const { f: add } = run(ADDER);
  assert.deepStrictEqual([add('2', 3.9), add(2 ** 31 - 1, 1), add.length], [5, -(2 ** 31), 2]);
  const { f: wide } = run(only('i64 -> i64', GET, 0, GET, 0, ADD64));
  assert.strictEqual(wide(2n ** 62n), -(2n ** 63n));
  assert.throws(() => wide(1), TypeError);
  const { f: swap } = run(only('f32 f64 -> f64 f32', GET, 1, GET, 0));
  assert.deepStrictEqual(swap(0.1, 0.1), [0.1, Math.fround(0.1)]);
});

test('an import is called, and what it throws comes through', () => {
  const parts = {
    types: ['i32 -> i32 i64'],
    imports: [['g', 'function', 0]],
    functions: [[0, GET, 0, CALL, 0]],
    exports: [['f', 'function', 1]],
  };
  assert.deepStrictEqual(run(parts, { g: (n) => new Set([n + 1, 7n]) }).f(1), [2, 7n]);
  const error = new Error();
  assert.throws(run(parts, { g: () => assert.fail(error) }).f, (thrown) => thrown === error);
  assert.throws(() => run(parts, { g: 1 }), LinkError);
  assert.throws(() => run(parts, { g: run(ADDER).f }), LinkError);
  assert.throws(() => run(parts), TypeError);
});

test('a memory shares its bytes with a buffer, which growth detaches', () => {
  const memory = new Memory({ initial: 1, maximum: 8 });
  const parts = {
    types: ['i32 -> i32'],
    imports: [['memory', 'memory', 0, 1]],
    functions: [
      [0, GET, 0, LOAD8, 0, 0],
      [0, GET, 0, GROW, 0],
    ],
    exports: [
      ['load', 'function', 0],
      ['grow', 'function', 1],
      ['memory', 'memory', 0],
    ],
    data: [[3, 'hi']],
  };
  const made = run(parts, { memory });
  assert.strictEqual(made.memory, memory);
  const first = memory.buffer;
  assert.strictEqual(Buffer.from(first).toString('latin1', 3, 5), 'hi');
  new Uint8Array(first)[9] = 42;
  assert.deepStrictEqual(
    [made.grow(3), first.byteLength, memory.grow(1), made.load(9)],
    [1, 0, 4, 42],
  );
  const size = 5 * 65536;
  assert.deepStrictEqual(
    [memory.buffer.byteLength, new Uint8Array(memory.buffer).length],
    [size, size],
  );
  assert.throws(() => new DataView(memory.buffer).getUint8(size), RangeError);
  for (const address of [size, -1]) {
    assert.throws(() => made.load(address), /^RuntimeError: memory access out of bounds/);
  }
  assert.strictEqual(made.grow(4), -1);
  assert.throws(() => memory.grow(4), RangeError);
});

test("a table holds another instance's function, whose type is checked", () => {
  const caller = {
    types: ['->', 'i32 -> i32', 'i32 i32 -> i32'],
    functions: [[1, CONST, 1, CONST, 2, GET, 0, CALL_INDIRECT, 2, 0]],
    tables: [[0x70, 0, 2]],
    exports: [
      ['f', 'function', 0],
      ['table', 'table', 0],
    ],
  };
  const { f, table } = run(caller);
  const { f: add } = run(ADDER);
  table.set(0, add);
  assert.strictEqual(table.grow(1, run(only('f32 f32 -> i32', CONST, 0)).f), 2);
  assert.deepStrictEqual([f(0), table.get(0), table.get(1), table.length], [3, add, null, 3]);
  for (const index of [1, 2, 3]) assert.throws(() => f(index), RuntimeError);
  assert.throws(() => table.set(0, () => {}), TypeError);
  assert.strictEqual(run(caller).table.length, 2);
});

test('a global is shared, and a reference lasts as long as something holds it', () => {
  const counter = new Global({ value: 'i32', mutable: true }, 4);
  const bump = only('-> i32', 0x23, 0, 0x23, 1, ADD, 0x24, 0, 0x23, 0);
  const imports = [
    ['counter', 'global', 0x7f, 1],
    ['step', 'global', 0x7f, 0],
  ];
  assert.deepStrictEqual(
    [run({ ...bump, imports }, { counter, step: 3 }).f(), counter.value],
    [7, 7],
  );
  assert.throws(() => (new Global({ value: 'i64' }).value = 1n), TypeError);

  const [inTable, inGlobal] = [{}, {}];
  const table = new Table({ element: 'externref', initial: 1 }, inTable);
  const global = new Global({ value: 'externref' }, inGlobal);
  const { f: same } = run(only('extern -> extern', GET, 0));
  for (const value of [null, undefined, 'a', ...Array.from({ length: 1000 }, Object)]) {
    assert.strictEqual(same(value), value);
  }
  assert.ok(table.get(0) === inTable && global.value === inGlobal);
});

test('a trap is a RuntimeError, and an exception keeps its tag', () => {
  assert.throws(run(only('->', 0)).f, /^RuntimeError: unreachable/);
  assert.throws(run(only('i32 -> i32', GET, 0, GET, 0, DIV)).f, /^RuntimeError: divide by zero/);
  assert.throws(run(only('->', CALL, 0)).f, RangeError);
  const tag = new Tag({ parameters: ['i32'] });
  const { f } = run(
    { ...only('i32 ->', GET, 0, THROW, 0), imports: [['tag', 'tag', 0, 0]] },
    { tag },
  );
  assert.throws(
    () => f(5),
    (e) => e instanceof Exception && e.is(tag) && e.getArg(tag, 0) === 5,
  );
});

test('a module that is cut off or changed is refused, or else runs', () => {
  const bytes = assemble(ADDER);
  assert.throws(() => new Module(bytes.subarray(0, -1)), CompileError);
  assert.throws(() => new Module(assemble(only('-> i32'))), CompileError);
  assert.throws(() => new Module('text'), TypeError);
  for (let at = 0; at < bytes.length; at++) {
    for (const byte of [0, 0x7f, 0xff]) {
      const changed = bytes.with(at, byte);
      if (WebAssembly.validate(changed)) new Instance(new Module(changed));
      else assert.throws(() => new Module(changed), CompileError);
    }
  }
});

test('bytes are compiled for a later turn, and a module is instantiated at once', async () => {
  const seen = [];
  const bytes = assemble(ADDER);
  const later = WebAssembly.instantiate(bytes).finally(() => seen.push('bytes'));
  WebAssembly.instantiate(new Module(bytes)).then(() => seen.push('module'));
  queueMicrotask(() => seen.push('job'));
  bytes.fill(0);
  const { module, instance } = await later;
  assert.deepStrictEqual(seen, ['module', 'job', 'bytes']);
  assert.deepStrictEqual(Module.exports(module), [{ name: 'f', kind: 'function' }]);
  assert.strictEqual(instance.exports.f(1, 2), 3);
  await assert.rejects(WebAssembly.compile(bytes), CompileError);
});

test('a context has its own, unless that is forbidden, and a timeout stops a loop', () => {
  const bytes = assemble(only('->', LOOP, VOID, BR, 0, END));
  const code = 'new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports.f';
  const f = vm.runInNewContext(code, { bytes });
  assert.throws(() => vm.runInNewContext('f()', { f }, { timeout: 1 }), /timed out/);
  const contextCodeGeneration = { wasm: false };
  assert.throws(
    () => vm.runInNewContext(code, { bytes }, { contextCodeGeneration }),
    (error) => error.name === 'CompileError' && !(error instanceof CompileError),
  );
});
