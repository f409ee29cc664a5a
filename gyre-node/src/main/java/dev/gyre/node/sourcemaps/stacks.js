'use strict';
// Stacks and uncaught errors in the terms of the original source.

const { findSourceMap } = require('./registry');

/** @param {string} url */
const shown = (url) => (url.startsWith('file:') ? binding('loader/modules').toPath(url) : url);

/**
 * Returns the place, counted from 1, that another was made from.
 * @param {string | null | undefined} file
 * @param {number | null} line
 * @param {number | null} column
 */
function originOf(file, line, column) {
  const map = findSourceMap(file);
  const entry = map?.findEntry(Number(line) - 1, Number(column) - 1) ?? {};
  const { originalSource: url, originalLine = 0, originalColumn = 0, name } = entry;
  if (map === undefined || url === undefined) return undefined;
  return { map, url, name, file: shown(url), line: originalLine + 1, column: originalColumn + 1 };
}

/** @param {NodeJS.CallSite} site */
function describe(site) {
  const file = site.getFileName();
  const [line, column] = [site.getLineNumber(), site.getColumnNumber()];
  const origin = originOf(file, line, column);
  if (origin === undefined) return `${site}`;
  const own = site.getFunctionName();
  const start = originOf(file, site.getEnclosingLineNumber(), site.getEnclosingColumnNumber());
  const place = `${origin.file}:${origin.line}:${origin.column}`;
  const text = `${site}`.replace(`${file}:${line}:${column}`, () => place);
  if (!text.endsWith(')')) return text.replace(place, () => `<anonymous> (${place})`);
  return own && start?.name ? text.replace(`${own} (`, () => `${start.name} (`) : text;
}

/** @type {(format: AnyFunction) => (error: Error, sites: NodeJS.CallSite[]) => string} */
const mapping = (format) => (error, sites) => format(error, sites.map(describe));

/**
 * Returns the same place in the original source, if its text can be had.
 * @param {Site} site
 * @returns {Site}
 */
function mapSite(site) {
  const origin = originOf(site.file, site.line, site.column);
  if (origin === undefined) return site;
  try {
    const { sources, sourcesContent } = origin.map.payload;
    const code =
      sourcesContent?.[sources.indexOf(origin.url)] ?? binding('loader').read(origin.file);
    const text = code.split(/\r?\n/)[origin.line - 1] ?? '';
    return { file: origin.file, line: origin.line, column: origin.column, text };
  } catch {
    return site;
  }
}

module.exports = { mapSite, mapping, originOf };
