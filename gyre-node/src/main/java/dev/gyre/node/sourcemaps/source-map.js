'use strict';

const { validateObject } = require('../errors/validate');

/** @param {any} payload */
const copyOf = (payload) =>
  Object.fromEntries(
    Object.entries(payload).map(([key, value]) => [key, Array.isArray(value) ? [...value] : value]),
  );

/** module.SourceMap. Its mappings are decoded at the first look-up. */
class SourceMap {
  #payload;
  #lineLengths;
  /** @type {import('@jridgewell/trace-mapping').TraceMap | undefined} */
  #map;

  /**
   * @param {object} payload
   * @param {{ lineLengths?: number[] }} [options]
   */
  constructor(payload, { lineLengths } = {}) {
    validateObject(payload, 'payload');
    this.#payload = copyOf(payload);
    this.#lineLengths = lineLengths && [...lineLengths];
  }

  get payload() {
    return copyOf(this.#payload);
  }

  get lineLengths() {
    return this.#lineLengths && [...this.#lineLengths];
  }

  /**
   * Returns the last mapping that starts at or before a place, which is counted from 0.
   * @param {number} line
   * @param {number} column
   * @returns {Partial<import('node:module').SourceMapping & { name: string }>}
   */
  findEntry(line, column) {
    const { AnyMap, decodedMappings, traceSegment } = require('@jridgewell/trace-mapping');
    const map = (this.#map ??= new AnyMap(/** @type {any} */ ({ names: [], ...this.#payload })));
    const lines = decodedMappings(map);
    let segment = line >= 0 ? traceSegment(map, line, column) : undefined;
    if (!segment) line = Math.min(line, lines.length);
    while (!segment && line > 0) segment = lines[--line].at(-1);
    if (!segment) return {};
    const [generatedColumn, source = -1, originalLine, originalColumn, name = -1] = segment;
    return {
      generatedLine: line,
      generatedColumn,
      originalSource: map.sources[source] ?? undefined,
      originalLine,
      originalColumn,
      name: map.names[name],
    };
  }

  /**
   * As {@link findEntry}, but counted from 1, and with the distance from the mapping's start added.
   * @param {number} line
   * @param {number} column
   */
  findOrigin(line, column) {
    const entry = /** @type {any} */ (this.findEntry(line - 1, column - 1));
    if (entry.originalSource === undefined) return {};
    return {
      name: entry.name,
      fileName: entry.originalSource,
      lineNumber: entry.originalLine + line - entry.generatedLine,
      columnNumber: entry.originalColumn + column - entry.generatedColumn,
    };
  }
}

module.exports = { SourceMap };
