'use strict';
// Uses what most programs use, so that the classes behind it go into the JVM's start-up cache.

async function* count() {
  for (let n = 0; n < 3; n++) yield await n;
}

async function main() {
  for await (const n of count()) console.log('%d', n, { n, list: [new Map([[1, /a+/]])] });
  await new Promise((resolve) => setTimeout(resolve, 1));
  await new Promise((resolve) => setImmediate(resolve));
  process.nextTick(() => console.log(JSON.stringify(JSON.parse('{"a":[1.5]}')), Date.now()));
}

main();
