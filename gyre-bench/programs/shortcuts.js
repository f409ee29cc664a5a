// Repeats the syntax that one of the engine's shortcuts is for, and tells its speed.
// Arguments: the shortcut's name, and how many batches to run. The fastest one counts.
'use strict';
const { tell } = require('./talk');

const BATCH = 10_000;
const NAMES = 'children style href src title value checked className onClick role'.split(' ');
const { hasOwnProperty } = Object.prototype;
/** @type {Record<string, number>[]} */
const PROPS = [
  { id: 1, title: 2, href: 3 },
  { className: 1, children: 2, style: 3 },
];

const BASE = { one: 1 };
const PAIRS = [
  [1, 2],
  [3, 4],
];

class Counters {
  one = 1;
  name = '';
  isOpen = false;
  next = null;
}

/** As many cases as React has for an attribute's name. Some of the names are in none. */
const CASES = Array.from({ length: 100 }, (_, i) =>
  i % 14 === 0 ? NAMES[i / 14] : 'attribute'.slice(i % 9) + i,
);
const classify = new Function(
  'name',
  `switch (name) { ${CASES.map((text, i) => `case '${text}': return ${i + 1};`).join(' ')} } return 101;`,
);

/** @type {unknown} Keeps the compiler from leaving the work out. */
let kept;

/** @type {Record<string, number>} */
const PENDING = {};

/** @type {Record<string, (i: number) => number>} Each gives 1 if it did its work. */
const STEPS = {
  switch: (i) => Math.sign(classify(NAMES[i % NAMES.length])),
  for_in(i) {
    let keys = 0;
    for (kept in PROPS[i & 1]) keys++;
    return keys - 2;
  },
  has_own(i) {
    let keys = 0;
    for (const key in PROPS[i & 1]) if (hasOwnProperty.call(PROPS[i & 1], key)) keys++;
    return keys - 2;
  },
  spread: (i) => (kept = { ...PROPS[i & 1], one: 1 }).one,
  json: (i) => Math.sign(Object.keys(JSON.parse(JSON.stringify(PROPS[i & 1]))).length),
  prototype: (i) => Object.setPrototypeOf({ ...PROPS[i & 1] }, BASE).one,
  iterate(i) {
    let count = 0;
    for (const [first, second] of PAIRS) count += first + second;
    return Math.max(count, ...PAIRS[i & 1]) / 10;
  },
  fields: () => (kept = new Counters()).one,
  locale: (i) => Math.abs(NAMES[i & 1].localeCompare(NAMES[2])),
  delete(i) {
    PENDING[`request ${i}`] = i;
    return Number(delete PENDING[`request ${(i + BATCH - 8) % BATCH}`]);
  },
  push() {
    /** @type {string[]} */
    const pieces = (kept = []);
    for (const name of NAMES) pieces.push(name, '=');
    return pieces.length / 20;
  },
};

/** @type {Record<string, () => Promise<number>>} Each gives the number of steps that it took. */
const BATCHES = {
  async await() {
    let steps = 0;
    while (steps < BATCH) steps += await 1;
    return steps;
  },
  async promise() {
    let steps = 0;
    for (let i = 0; i < BATCH; i++) Promise.resolve(1).then((one) => (steps += one));
    await Promise.resolve();
    return steps;
  },
};

/** @param {(i: number) => number} step */
function repeat(step) {
  let steps = 0;
  for (let i = 0; i < BATCH; i++) steps += step(i);
  return steps;
}

/** @param {string} name @param {number} batches */
async function main(name, batches) {
  let least = Infinity;
  for (let batch = 0; batch < batches; batch++) {
    const began = performance.now();
    const steps = name in STEPS ? repeat(STEPS[name]) : await BATCHES[name]();
    least = Math.min(least, performance.now() - began);
    if (steps !== BATCH) throw new Error(`${name} took ${steps} steps, and last made ${kept}`);
  }
  tell({ millionsPerSecond: BATCH / least / 1000 });
}

main(process.argv[2], Number(process.argv[3]));
