'use strict';
// Just enough of the binary format for the tests' modules.

const TYPES = { i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c, v128: 0x7b, func: 0x70, extern: 0x6f };
const KINDS = ['function', 'table', 'memory', 'global', 'tag'];

const number = (n) => (n < 128 ? [n] : [(n & 127) | 128, ...number(n >> 7)]);
const list = (items) => [...number(items.length), ...items.flat()];
const text = (string) => list([...Buffer.from(string)]);
const section = (id, items) => (items.length > 0 ? [id, ...list(list(items))] : []);
const types = (names) => list((names.match(/\w+/g) ?? []).map((name) => TYPES[name]));

/**
 * `types` are such as "i32 i32 -> i64". An import is [name, kind, ...its type's bytes], from "env".
 * A function is [type, ...its code], and an export is [name, kind, index]. All have the same `locals`.
 */
module.exports = (parts) => {
  const of = (key) => parts[key] ?? [];
  const kind = (name) => KINDS.indexOf(name);
  const locals = list(of('locals').map((name) => [1, TYPES[name]]));
  return Uint8Array.from([
    ...[0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    ...section(
      1,
      of('types').map((type) => [0x60, ...type.split('->').flatMap(types)]),
    ),
    ...section(
      2,
      of('imports').map(([name, its, ...type]) => [
        ...text('env'),
        ...text(name),
        kind(its),
        ...type,
      ]),
    ),
    ...section(
      3,
      of('functions').map(([type]) => type),
    ),
    ...section(4, of('tables')),
    ...section(5, of('memories')),
    ...section(13, of('tags')),
    ...section(6, of('globals')),
    ...section(
      7,
      of('exports').map(([name, its, index]) => [...text(name), kind(its), index]),
    ),
    ...section(
      10,
      of('functions').map(([, ...code]) => list([...locals, ...code, 0x0b])),
    ),
    ...section(
      11,
      of('data').map(([at, string]) => [0, 0x41, at, 0x0b, ...text(string)]),
    ),
  ]);
};
