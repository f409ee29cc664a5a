'use strict';
// JUnit's XML, for CI servers.

const { inspect } = require('./failures');

/** @typedef {{ xml: string, isCase: boolean, isFailed?: boolean, isSkipped?: boolean }} Part */

/** @param {unknown} text */
const escape = (text) => String(text).replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** @type {(pad: string, tag: string, attributes: object, content?: string) => string} */
function element(pad, tag, attributes, content) {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const pairs = given.map(
    ([key, value]) =>
      ` ${key}="${escape(value).replaceAll('"', '&quot;').replaceAll('\n', '&#10;')}"`,
  );
  return `${pad}<${tag}${pairs.join('')}${content ? `>\n${content}${pad}</${tag}>` : '/>'}\n`;
}

/** @type {(data: TestEvent['data'], inner: Part[]) => Part} */
function partOf({ name, nesting, details, file, skip, todo }, inner) {
  const pad = '\t'.repeat(nesting + 1);
  const { error } = details;
  const time = (details.duration_ms / 1000).toFixed(6);
  if (inner.some((part) => part.isCase)) {
    const count = (/** @type {keyof Part} */ key) => inner.filter((part) => part[key]).length;
    const totals = {
      tests: count('isCase'),
      failures: count('isFailed'),
      skipped: count('isSkipped'),
    };
    const attributes = {
      name,
      time,
      disabled: 0,
      errors: 0,
      ...totals,
      hostname: require('node:os').hostname(),
    };
    const xml = element(pad, 'testsuite', attributes, inner.map((part) => part.xml).join(''));
    return { xml, isCase: true, isFailed: totals.failures > 0 };
  }
  let content = '';
  if (skip || todo)
    content += element(`${pad}\t`, 'skipped', {
      type: skip ? 'skipped' : 'todo',
      message: skip || todo,
    });
  if (error) {
    const attributes = { type: error.failureType ?? error.code, message: error.message.trim() };
    content += element(
      `${pad}\t`,
      'failure',
      attributes,
      `${escape(inspect(error, { breakLength: Infinity }))}\n`,
    );
  }
  const xml = element(
    pad,
    'testcase',
    { name, time, classname: 'test', file, failure: error?.message },
    content,
  );
  return { xml, isCase: true, isFailed: Boolean(error), isSkipped: Boolean(skip || todo) };
}

/** @param {AsyncIterable<TestEvent>} events */
async function* junit(events) {
  yield '<?xml version="1.0" encoding="utf-8"?>\n<testsuites>\n';
  /** @type {Part[][]} At each depth, the parts whose parent has no result yet. */
  const levels = [];
  for await (const { type, data } of events) {
    if (type === 'test:diagnostic') {
      const xml = `${'\t'.repeat(data.nesting + 1)}<!-- ${data.message.replaceAll('--', '&#45;&#45;')} -->\n`;
      (levels[data.nesting] ??= []).push({ xml, isCase: false });
    } else if (type === 'test:pass' || type === 'test:fail') {
      const part = partOf(data, levels[data.nesting + 1]?.splice(0) ?? []);
      (levels[data.nesting] ??= []).push(part);
    }
  }
  for (const { xml } of levels[0] ?? []) yield xml;
  yield '</testsuites>\n';
}

module.exports = { junit };
