'use strict';
// What a Java service calls: in Gyre directly, and in Node through sidecar.js.

/** @param {{ id: number, name: string }} customer */
exports.greet = ({ id, name }) => ({ id, text: `Hello, ${name}` });

/** @param {{ id: number, name: string }} page */
exports.wrap = ({ id, name }) => ({ id, text: `<p>${name}</p>` });

/** @param {number} id */
exports.later = (id) => new Promise((resolve) => setImmediate(resolve, id));

/** @param {number} id */
exports.fail = (id) => {
  throw new RangeError(`no order ${id}`);
};

/** @param {AbortSignal} signal */
exports.wait = (signal) => require('node:timers/promises').setTimeout(60_000, 0, { signal });

exports.spin = () => {
  for (;;);
};

exports.hoard = () => {
  const rows = [];
  for (;;) rows.push(new Array(10_000).fill(rows.length + 0.5));
};
