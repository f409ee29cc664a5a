'use strict';

const { stripTypeScriptTypes } = require('node:module');

const UNIT = `
export interface Item<T> { readonly id: number; value?: T }
export function total<T>(items: Item<T>[], weigh: (value?: T) => number): number {
  let sum: number = 0;
  for (const item of items) sum += weigh(item.value as T) * item.id!;
  return sum;
}
`;

let version = 0;

/** Each text is new, so that no cache answers. @param {number} units */
const stripping = (units) => {
  const code = Array.from({ length: units }, (_, i) => UNIT.replace('total', `total${i}`)).join('');
  return async () => void stripTypeScriptTypes(`${code}// ${version++}`);
};

module.exports = {
  'strip types, 1 KB': stripping(4),
  'strip types, 100 KB': stripping(400),
};
