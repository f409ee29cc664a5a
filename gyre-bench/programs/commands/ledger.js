// Reads, waits and adds up, for as many rounds as its argument says.
'use strict';
const { readFile } = require('node:fs/promises');
const { setTimeout: delay } = require('node:timers/promises');

/** @param {number} id */
async function entry(id) {
  const [text] = await Promise.all([readFile(__filename, 'utf8'), delay(id % 2)]);
  return { id, lines: text.split('\n').length };
}

/** @param {number} rounds */
async function main(rounds) {
  const entries = await Promise.all(Array.from({ length: rounds }, (_, id) => entry(id)));
  console.log(entries.at(-1));
}

main(Number(process.argv[2]));
