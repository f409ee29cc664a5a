// Times warm runs of a playground: node playground/bench.mjs ADDRESS
// Every script differs from the last, as it would after an edit.
import { readdirSync, readFileSync } from 'node:fs';

const ROUNDS = 5;
const { origin, hash } = new URL(process.argv[2]);
const headers = { Authorization: `Bearer ${hash.slice('#token='.length)}` };
const examples = readdirSync('examples')
  .filter((file) => file.endsWith('.js'))
  .map((file) => readFileSync(`examples/${file}`, 'utf8'));

for (let round = 1; round <= ROUNDS; round++) {
  /** @type {number[]} */
  const times = [];
  for (const example of examples) {
    const body = `${example}// ${Math.random()}`;
    const start = performance.now();
    const response = await fetch(`${origin}/run`, { method: 'POST', headers, body });
    const answer = await response.text();
    if (!answer.includes('"trace":')) throw new Error(answer);
    times.push(Math.round(performance.now() - start));
  }
  times.sort((a, b) => a - b);
  console.log(`round ${round}: median ${times[times.length >> 1]} ms, slowest ${times.at(-1)} ms`);
}
