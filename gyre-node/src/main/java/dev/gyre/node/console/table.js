'use strict';

const { isMap, isSet } = require('node:util/types');
const { inspect, widthOf } = require('../inspect/inspect');
const { kindOf } = require('../reflect/kind');

/** @param {string[][]} rows the first is the heading */
function draw(rows) {
  const widths = rows[0].map((_, i) =>
    rows.reduce((most, row) => Math.max(most, widthOf(row[i])), 0),
  );
  /** @param {string} joints */
  const rule = ([left, middle, right]) =>
    left + widths.map((width) => '─'.repeat(width + 2)).join(middle) + right;
  const [heading, ...body] = rows.map(
    (row) =>
      `│ ${row.map((cell, i) => cell + ' '.repeat(widths[i] - widthOf(cell))).join(' │ ')} │`,
  );
  return [rule('┌┬┐'), heading, rule('├┼┤'), ...body, rule('└┴┘')].join('\n');
}

/** @param {unknown} value */
const hasFields = (value) => Object(value) === value;

/**
 * Returns the rows of a Map, a Set or an iterator of either, which is not advanced.
 * @param {object} data
 * @returns {{ heading: string[], rows: unknown[][] } | undefined}
 */
function collectionOf(data) {
  /** @type {(values: Iterable<unknown>) => ReturnType<typeof collectionOf>} */
  const list = (values) => ({ heading: ['Values'], rows: Array.from(values, (value) => [value]) });
  const heading = ['Key', 'Values'];
  if (isMap(data)) return { heading, rows: [...data] };
  if (isSet(data)) return list(data);
  const kind = kindOf(data);
  if (kind !== 'Map Iterator' && kind !== 'Set Iterator') return undefined;
  const [items, arePairs] = binding('reflect').iteratorItems(data);
  if (!arePairs || kind === 'Set Iterator') return list(items);
  return { heading, rows: items.flatMap((key, i) => (i % 2 ? [] : [[key, items[i + 1]]])) };
}

/**
 * @param {any} data
 * @param {string[] | undefined} wanted the columns to show
 * @param {import('node:util').InspectOptions} options
 */
function drawTable(data, wanted, options) {
  /** @param {any} value */
  const show = (value) => {
    const isLarge = hasFields(value) && !Array.isArray(value) && Object.keys(value).length > 2;
    const depth = isLarge ? -1 : 0;
    return inspect(value, { depth, maxArrayLength: 3, breakLength: Infinity, ...options });
  };
  const collection = collectionOf(data);
  if (collection) {
    const rows = collection.rows.map((row, i) => [i, ...row].map(show));
    return draw([['(iteration index)', ...collection.heading], ...rows]);
  }
  const entries = Object.entries(data);
  const names = wanted ?? entries.flatMap(([, row]) => (hasFields(row) ? Object.keys(row) : []));
  // Going through an object puts numbered columns first.
  const columns = Object.keys(Object.fromEntries(names.map((name) => [name, true])));
  const hasValues = wanted === undefined && entries.some(([, row]) => !hasFields(row));
  const rows = entries.map(([index, row]) => [
    index,
    ...columns.map((name) => (hasFields(row) && Object.hasOwn(row, name) ? show(row[name]) : '')),
    ...(hasValues ? [hasFields(row) ? '' : show(row)] : []),
  ]);
  return draw([['(index)', ...columns, ...(hasValues ? ['Values'] : [])], ...rows]);
}

module.exports = { drawTable };
