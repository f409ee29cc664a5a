'use strict';

const process = require('../process/process');

/** @param {string} section in upper case */
function isSelected(section) {
  const selection = process.env.NODE_DEBUG;
  if (!selection) return false;
  const pattern = selection
    .replace(/[^\w*,]/g, '\\$&')
    .replaceAll('*', '.*')
    .replaceAll(',', '|');
  return new RegExp(`^(?:${pattern})$`, 'i').test(section);
}

/**
 * @param {string} section
 * @param {unknown[]} args
 */
function write(section, args) {
  const { formatWithOptions, inspect } = require('../inspect/inspect');
  const options = { colors: require('../console/colors').streamHasColors(process.stderr) };
  process.stderr.write(
    `${section} ${inspect(process.pid, options)}: ${formatWithOptions(options, ...args)}\n`,
  );
}

/**
 * Returns a function that logs only if NODE_DEBUG names the section.
 * @param {string} name
 * @param {(log: (...args: unknown[]) => void) => void} [onFirstUse]
 */
function debuglog(name, onFirstUse) {
  const section = name.toUpperCase();
  const enabled = isSelected(section);
  let used = false;
  /** @param {unknown[]} args */
  const log = (...args) => {
    if (!used) {
      used = true;
      if (typeof onFirstUse === 'function') onFirstUse(log);
    }
    if (enabled) write(section, args);
  };
  return Object.assign(log, { enabled });
}

module.exports = { debuglog };
