'use strict';

const warned = new Set();

/**
 * Warns that a delay became 1 ms: each time for an overflow, and otherwise once for each kind.
 * @param {number} delay
 */
function warnOfDelay(delay) {
  const [type, fault] = Number.isNaN(delay)
    ? ['TimeoutNaNWarning', 'is not a number']
    : delay < 0
      ? ['TimeoutNegativeWarning', 'is a negative number']
      : ['TimeoutOverflowWarning', 'does not fit into a 32-bit signed integer'];
  if (warned.has(type)) return;
  if (!(delay > 0)) warned.add(type);
  process.emitWarning(`${delay} ${fault}.\nTimeout duration was set to 1.`, type);
}

module.exports = { warnOfDelay };
