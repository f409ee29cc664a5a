'use strict';
// Prints random programs that have exactly one legal order, one a line, for seeds 1 to COUNT.
//
// Only the clock can make two runs of these differ, and each style shuts it out in its own way:
//
//   untimed  has no timers.
//   paced    spins past each timer's deadline as soon as it arms it. Every timer is then due at the
//            next timers phase, and no two share a deadline, however the process stalls.
//   uniform  has timeouts of one duration, which are first in, first out. It has no immediates for
//            them to race, and no throws, after which it would matter whether the next one is due.

const STYLES = ['paced', 'untimed', 'paced', 'uniform'];

const PRELUDE = [
  'const seen = [], timers = [], immediates = [], promises = [];',
  'let tickThrows = 0;',
  "const nameOf = (error) => (error.name === 'Error' ? error.message : error.name);",
  'const log = (label) => { seen.push(label); };',
  'const spin = (ms) => { for (const end = Date.now() + ms + 2; Date.now() < end; ); };',
  "process.on('exit', (code) => console.log(seen.join(' '), 'exit', code));",
].join(' ');

function seeded(seed) {
  let state = Math.imul(seed, 0x9e3779b1) >>> 0 || 1;
  return (bound) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % bound;
  };
}

function generate(seed) {
  const below = seeded(seed);
  const pick = (options) => options[below(options.length)];
  const style = STYLES[seed % STYLES.length];
  let budget = 15 + below(45);
  let labels = 0;
  // Node itself never ends if a tick clears the next immediate and a tick then throws.
  const ticksThrow = below(2) === 0;

  const label = (kind) => `'${kind}${++labels}'`;
  const fails = (percent) => (below(100) < percent ? ` throw new Error(${label('e')});` : '');
  const throws = (kind) => {
    const statement = fails(style === 'uniform' || (kind === 'n' && !ticksThrow) ? 0 : 12);
    // Node's own background tasks resume an abandoned drain, and their number varies from run to
    // run. That shows once a second tick throws, so only one may.
    return statement && kind === 'n' ? ` if (tickThrows++ === 0)${statement}` : statement;
  };
  const block = (kind, depth) => `log(${label(kind)}); ${statements(depth + 1, below(4))}`;
  const callback = (kind, depth) => `() => { ${block(kind, depth)}${throws(kind)} }`;
  const reaction = (depth) => `() => { ${block('p', depth)}${fails(10) || ` return ${value()};`} }`;
  const value = () =>
    pick([
      () => '0',
      () => 'Promise.resolve()',
      () => '(async () => {})()',
      () => `{ then(resolve) { log(${label('h')}); resolve(); } }`,
      () => `promises[${below(3)}]`,
    ])();
  const awaited = () =>
    pick([
      value,
      value,
      () => 'new Promise((resolve) => process.nextTick(resolve))',
      () => `Promise.${pick(['all', 'race', 'any', 'allSettled'])}([${value()}, ${value()}])`,
      () => (style === 'uniform' ? '0' : 'new Promise((resolve) => setImmediate(resolve))'),
      () => (style === 'untimed' ? '0' : `new Promise((resolve) => { ${timeout('resolve')} })`),
    ])();

  function timeout(body) {
    if (style === 'uniform') return `timers.push(setTimeout(${body}, ${below(2)}));`;
    const delay = below(4);
    return `timers.push(setTimeout(${body}, ${delay})); spin(${delay});`;
  }

  function interval(depth) {
    const period = 1 + below(2);
    const stop = `if (++runs === ${2 + below(2)}) clearInterval(timer);`;
    const body = `() => { spin(${period}); ${stop} (${callback('v', depth + 1)})(); }`;
    return `{ let runs = 0; const timer = setInterval(${body}, ${period}); timers.push(timer); spin(${period}); }`;
  }

  const microtasks = [
    (depth) => `process.nextTick(${callback('n', depth)});`,
    (depth) => `process.nextTick(${callback('n', depth)});`,
    (depth) => `queueMicrotask(${callback('m', depth)});`,
    (depth) => `promises.push(Promise.resolve().then(${reaction(depth)}));`,
    (depth) =>
      `Promise.resolve(${value()}).then(${reaction(depth)}).${pick(['then', 'catch', 'finally'])}(${reaction(depth)});`,
    (depth) => `promises[${below(3)}]?.catch(${reaction(depth)});`,
    (depth) =>
      `promises.push((async () => { await (${awaited()}); ${block('a', depth)} await (${awaited()}); log(${label('a')});${fails(10)} })());`,
    (depth) =>
      `(async () => { for await (const x of (async function* () { yield ${value()}; yield 0; })()) { ${block('g', depth + 1)} } })();`,
  ];
  const immediates = [
    (depth) => `immediates.push(setImmediate(${callback('i', depth)}));`,
    (depth) => `immediates.push(setImmediate(${callback('i', depth)}));`,
    (depth) =>
      `immediates.push(setImmediate(${callback('i', depth)})${below(3) ? '' : '.unref()'});`,
    () => (ticksThrow ? '' : `clearImmediate(immediates.at(${below(6) - 2}));`),
  ];
  const timeouts = [
    (depth) => timeout(callback('t', depth)),
    (depth) => timeout(callback('t', depth)),
    (depth) => timeout(callback('t', depth)),
    () => `clearTimeout(timers.at(${below(6) - 2}));`,
  ];
  const kinds = {
    untimed: [...microtasks, ...immediates, ...immediates],
    paced: [...microtasks, ...immediates, ...timeouts, interval],
    uniform: [...microtasks, ...timeouts, ...timeouts],
  }[style];

  function statements(depth, count) {
    const list = [];
    while (list.length < count && depth < 5 && budget-- > 0) list.push(pick(kinds)(depth));
    return list.join(' ');
  }

  const listeners = [
    below(10) > 0 &&
      "process.on('uncaughtException', (error) => log('uncaught:' + nameOf(error)));",
    below(3) > 0 &&
      "process.on('unhandledRejection', (error) => log('unhandled:' + nameOf(error)));",
    "process.on('rejectionHandled', () => log('handled'));",
    below(4) === 0 && `process.once('beforeExit', ${callback('b', 2)});`,
  ];
  return [PRELUDE, ...listeners.filter(Boolean), statements(0, 4 + below(8))].join(' ');
}

module.exports = (count) => {
  for (let seed = 1; seed <= count; seed++) console.log(generate(seed));
};
