'use strict';

const { commonFunctions } = require('./common');
const { validateString } = require('../errors/validate');

const segments = binding('path');

const SHARE = /^[\\/]{2}([^\\/]+)[\\/]+([^\\/]+)[\\/]?/;
const NAMESPACE = /^[\\/]{2}([.?])[\\/]+[^\\/]/;
/** The name of a device, which means that device in any folder. */
const RESERVED = /^(con|prn|aux|nul|(com|lpt)[1-9¹²³]):/i;
const DRIVE = /^([a-zA-Z]:)?([\\/])?/;

/** @param {string} character */
const isSeparator = (character) => character === '\\' || character === '/';

/** @type {(a: string, b: string) => boolean} */
const same = (a, b) => a.toLowerCase() === b.toLowerCase();

/**
 * Splits off the drive or network share, and the separator that makes a path absolute.
 * @param {string} path
 */
function split(path) {
  validateString(path, 'path');
  const share = SHARE.exec(path);
  const [root, drive = '', slash] = share ?? DRIVE.exec(path) ?? [''];
  const device = share ? `\\\\${share[1]}\\${share[2]}` : drive;
  return { device, isRooted: Boolean(share ?? slash), rest: path.slice(root.length) };
}

/**
 * As split, but what follows a prefix such as \\.\ is no share, and can be simplified.
 * @param {string} path
 */
function splitNamespace(path) {
  const parts = split(path);
  const mark = NAMESPACE.exec(path)?.[1];
  return mark ? { device: `\\\\${mark}`, isRooted: true, rest: path.slice(4) } : parts;
}

/** @type {(device: string, isRooted: boolean, rest: string) => string} */
const assemble = (device, isRooted, rest) =>
  device +
  (isRooted ? '\\' : '') +
  segments.simplify(rest.replaceAll('\\', '/'), isRooted).replaceAll('/', '\\');

/** @param {string[]} paths */
function resolve(...paths) {
  const found = { device: '', isRooted: false, rest: '' };
  for (let i = paths.length - 1; i >= -1 && !(found.device && found.isRooted); i--) {
    if (i >= 0) validateString(paths[i], `paths[${i}]`);
    const { device, isRooted, rest } = splitNamespace(i >= 0 ? paths[i] : process.cwd());
    if (device && found.device && !same(device, found.device)) continue;
    found.device ||= device;
    if (!found.isRooted) Object.assign(found, { isRooted, rest: `${rest}\\${found.rest}` });
  }
  return assemble(found.device, found.isRooted, found.rest) || '.';
}

/**
 * Sets a device's name apart, so that no ".." removes it. A bare one gets ".\" in front.
 * @param {string} path
 */
function splitReserved(path) {
  validateString(path, 'path');
  const start = NAMESPACE.test(path) ? 4 : 0;
  const name = RESERVED.exec(path.slice(start))?.[0];
  if (name === undefined) return undefined;
  const device = (start > 0 ? '\\\\?\\' : '.\\') + name;
  return { device, isRooted: start > 0, rest: path.slice(start + name.length) };
}

/** @param {string} path */
function normalize(path) {
  const { device, isRooted, rest } = splitReserved(path) ?? splitNamespace(path);
  let result = assemble(device, isRooted, rest);
  if (result === device) result += '.';
  if (!result.endsWith('\\') && isSeparator(path[path.length - 1])) result += '\\';
  // Dropping "./" must not turn a file's name into a drive.
  const mayNameDrive = /^[a-zA-Z]:/.test(result) || (path !== ':' && /:([\\/]|$)/.test(path));
  return !device && !isRooted && mayNameDrive ? `.\\${result}` : result;
}

/** @param {string[]} paths */
function join(...paths) {
  for (const path of paths) validateString(path, 'path');
  const parts = paths.filter((path) => path !== '');
  const joined = parts.join('\\');
  // Only a first part that names a server makes a network path.
  const isShare = /^[\\/]{2}[^\\/]/.test(parts[0] ?? '');
  const path = isShare ? joined : joined.replace(/^[\\/]{2,}/, '\\');
  const namesDevice = path.split('\\').some((segment) => RESERVED.test(segment));
  return namesDevice ? path.replaceAll('/', '\\') : normalize(path);
}

/**
 * @param {string} from
 * @param {string} to
 */
function relative(from, to) {
  validateString(from, 'from');
  validateString(to, 'to');
  const [start, end] = [from, to].map((path) => resolve(path).split('\\').filter(Boolean));
  // With no first segment in common, there may be no way from the one to the other.
  const connected = start.length === 0 || end.length === 0 || same(start[0], end[0]);
  if (!connected) return resolve(to);
  return segments.route(start.join('/'), end.join('/'), true).replaceAll('/', '\\');
}

/** @param {string} path */
function toNamespacedPath(path) {
  if (typeof path !== 'string' || path === '') return path;
  const full = resolve(path);
  if (full.length <= 2) return path;
  if (/^\\\\[^?.]/.test(full)) return `\\\\?\\UNC\\${full.slice(2)}`;
  return /^[a-zA-Z]:\\/.test(full) ? `\\\\?\\${full}` : full;
}

const win32 = {
  resolve,
  normalize,
  isAbsolute: (/** @type {string} */ path) => split(path).isRooted,
  join,
  relative,
  toNamespacedPath,
  ...commonFunctions({
    sep: '\\',
    isSeparator,
    rootLength: (path) => path.length - split(path).rest.length,
  }),
  _makeLong: toNamespacedPath,
  sep: '\\',
  delimiter: ';',
};

module.exports = win32;
