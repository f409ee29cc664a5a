'use strict';
// What is at a URL, when no hook says otherwise.

const loader = binding('loader');
const engine = binding('loader/modules');

const refusals = () => require('./refusals');

/** @type {Record<string, string>} */
const MEDIA_TYPES = Object.assign(Object.create(null), {
  'application/javascript': 'module',
  'application/json': 'json',
  'application/wasm': 'wasm',
  'text/javascript': 'module',
});

/** @param {string} url */
function parseData(url) {
  const [, type, base64, body] = /^data:([^;,]*)[^,]*?(;base64)?,([^#]*)/.exec(url) ?? [];
  if (type === undefined) throw refusals().invalidUrl(url);
  return { type: type.trim().toLowerCase(), isBase64: base64 !== undefined, body };
}

/**
 * Returns undefined for JavaScript whose kind only its syntax can tell.
 * @param {string} url
 * @returns {string | undefined}
 */
function formatAt(url) {
  if (url.startsWith('node:') || url.startsWith('java:')) return 'builtin';
  if (url.startsWith('data:')) {
    const { type } = parseData(url);
    if (type in MEDIA_TYPES) return MEDIA_TYPES[type];
    throw refusals().unknownFormat(type, url);
  }
  if (!url.startsWith('file:')) throw refusals().scheme(url);
  const file = engine.toPath(url);
  const dot = file.lastIndexOf('.');
  const extension = dot > file.lastIndexOf('/') + 1 ? file.slice(dot) : '';
  if (extension === '.json' || extension === '.wasm') return extension.slice(1);
  const format = loader.formatOf(file);
  if (format || extension === '' || extension === '.js') return format;
  throw refusals().extension(extension, file);
}

/**
 * Returns the bytes of WebAssembly, and the text of anything else.
 * @param {string} url of a file, or of data
 * @param {string} [format]
 * @returns {string | Buffer}
 */
function sourceAt(url, format) {
  if (url.startsWith('file:')) {
    const file = engine.toPath(url);
    return format === 'wasm' ? require('../fs/fs').readFileSync(file) : loader.read(file);
  }
  if (!url.startsWith('data:')) throw refusals().scheme(url);
  const { isBase64, body } = parseData(url);
  if (!isBase64) return engine.decode(body);
  const bytes = require('../buffer/buffer').Buffer.from(engine.decode(body), 'base64');
  return format === 'wasm' ? bytes : bytes.toString();
}

/** @param {ModuleSource} source */
function textOf(source) {
  return typeof source === 'string' ? source : new TextDecoder().decode(source);
}

module.exports = { formatAt, sourceAt, textOf };
