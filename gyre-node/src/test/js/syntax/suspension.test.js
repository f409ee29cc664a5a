'use strict';
// An operand that awaits or yields must change nothing but the time. Each operand here notes that it
// was evaluated, and changes all the state, so any difference in order shows.
const assert = require('assert');
const vm = require('vm');
const { test } = require('../harness');

const OPERANDS = { O: 'o', K: '"a"', F: '"f"', N: '2', A: 'list', C: 'Made', P: 'this' };
const lines = (text) => text.trim().split(/\s+@\s+|\n\s*/);

const EXPRESSIONS = lines(`
  O[K] += N @ O[K]++ @ --O[K] @ A[N] -= N @ O.a += N @ O[K] = N @ O[K] &&= N @ O.z ??= N
  delete O[K] @ delete O?.[K] @ O?.[K] @ O?.o[K] @ O.none?.[K]
  P.#p = N @ P.#p += N @ P.#m(N, N) @ super[K] += N @ super[K]++ @ super[F](N, N)
  O.f(N) @ O[F](N, N) @ O?.f(N) @ O.none?.(N) @ O.none?.f(N) @ O.none.f(N) @ A.push(N)
  (O?.f)(N) @ (O.none?.f)(N) @ (O.none?.f)?.(N) @ O.f.apply(O, arguments) @ O.f\`\${N}\${N}\`
  O.f(...A, N) @ new C(...A, N).parts @ [N, ...A, N].join() @ JSON.stringify({ ...O, b: N })
  ({ __proto__: O, b: N }).a @ ({ b: N, [K]() { return typeof super.valueOf } }).a()
  [O[K], O.b = N] = [N] @ ({ a: O[K], z: v = N } = O).a @ v += N @ shared += N @ v + N + v
  import(note(0, "os"), { x: N }) && N
`);
const STATEMENTS = lines(`
  with (O) v = N + a @ with (O) { v = f(N, N); a += N; }
  for (let i = 0; i < 2; i++) { O[K] += N; v += O?.[K]; delete O[F + i]; }
  for (let i = 0; i < 3; i++) try { v += (i ? O : null)?.[K + (i === 1 ? null.x : "")]; } catch { v = 0; }
`);

let seed = 17;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;

/** A % stands where an operand suspends. */
function fill(form, depth, odds) {
  return form.replace(/\b[OKFNACP]\b/g, (kind) => {
    const isNested = kind === 'N' && depth > 0 && below(3) === 0;
    const operand = isNested
      ? fill(EXPRESSIONS[below(EXPRESSIONS.length)], depth - 1, odds)
      : OPERANDS[kind];
    return `(${below(odds) === 0 ? '%' : ''}note(${below(1000)}, ${operand}))`;
  });
}

/** A statement may be a with, which no class allows. */
async function outcomeOf(code, keyword) {
  const body = code.replaceAll('%', keyword);
  const kind = { 'await ': 'async ', 'yield ': '*', '': '' }[keyword];
  const owner = code.startsWith('return')
    ? `new (class extends Base { #p = 4; #m(...x) { return x + this.#p; } ${kind}run() { ${body} } })()`
    : `({ ${kind}run() { ${body} } })`;
  const [runner, state] = Function(`
    let v = 1;
    globalThis.shared = 1;
    const log = [], list = [1, 2, 3];
    const method = (id) => function (...x) { return [id, this?.a, x].join(); };
    const o = { a: 3, f: method(), o: { a: 5 } };
    class Base { f(...x) { return x.join(); } get a() { return 7; } set a(x) { log.push(x); } }
    function Made(...parts) { this.parts = parts.join(); }
    function note(id, value) {
      log.push(id), v++, shared++, o.a++, o.o.a++, list[0]++, (o.f = method(id));
      return value;
    }
    return [${owner}, () => [v, shared, o, list, log]];`)();
  let result;
  try {
    result = runner.run();
    if (keyword === 'yield ') {
      let step = result.next();
      while (!step.done) step = result.next(step.value);
      result = step.value;
    }
    result = await result;
  } catch (error) {
    result = error.name;
  }
  return JSON.stringify([result, state()]);
}

async function check(code) {
  const plain = await outcomeOf(code, '');
  assert.strictEqual(await outcomeOf(code, 'await '), plain, `with await for % in ${code}`);
  assert.strictEqual(await outcomeOf(code, 'yield '), plain, `with yield for % in ${code}`);
}

test('a total gets what is awaited', async () => {
  const totals = { a: 1 };
  for (const key of ['a', 'a']) totals[key] += await 2;
  assert.deepStrictEqual(totals, { a: 5 });
});

test('a copy and a method are those from before the wait', async () => {
  const state = { count: 1, show: () => 'before' };
  const change = async () => Object.assign(await state, { count: 2, show: () => 'after' });
  assert.strictEqual({ ...state, other: await change() }.count, 1);
  state.show = () => 'before';
  assert.strictEqual(state.show(await change()), 'before');
});

test('each kind of expression and statement is the same when its operands suspend', async () => {
  for (const odds of [1, 2, 2]) {
    for (const form of EXPRESSIONS) await check(`return ${fill(form, odds - 1, odds)}`);
    for (const form of STATEMENTS) await check(fill(form, 0, odds));
  }
});

test("a script's own variable can be given what is awaited", async () => {
  const context = vm.createContext();
  vm.runInContext('let total = 1;', context);
  const script = '(async () => { total = await 2; total += await 3; return total; })()';
  assert.strictEqual(await vm.runInContext(script, context), 5);
});

test('the error of an expression that suspends has its name and its place', async () => {
  const run = (code) => vm.runInThisContext(`async (owner) =>\n${code}`, 'made.js')(owner);
  const owner = { self: () => owner };
  await assert.rejects(run('owner.self()\n  .none(await 1)'), {
    message: 'owner.self(...).none is not a function',
    stack: /made\.js:3:4/,
  });
  await assert.rejects(run('[...owner, await 1]'), {
    message: 'owner is not iterable',
    stack: /made\.js:2:5/,
  });
});
