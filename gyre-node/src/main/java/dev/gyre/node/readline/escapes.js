'use strict';
// The escape sequences that move a terminal's cursor and clear its screen.

const CSI = '\x1b[';

/**
 * @param {number} x
 * @param {unknown} [y]
 */
const cursorTo = (x, y) => (typeof y === 'number' ? `${CSI}${y + 1};${x + 1}H` : `${CSI}${x + 1}G`);

/** @type {(distance: number, back: string, forth: string) => string} */
const move = (distance, back, forth) =>
  distance < 0 ? `${CSI}${-distance}${back}` : distance > 0 ? `${CSI}${distance}${forth}` : '';

/**
 * @param {number} dx
 * @param {number} dy
 */
const moveCursor = (dx, dy) => move(dx, 'D', 'C') + move(dy, 'A', 'B');

/** @param {number} direction negative for left of the cursor, positive for right, 0 for both */
const clearLine = (direction) => `${CSI}${direction < 0 ? 1 : direction > 0 ? 0 : 2}K`;

const clearScreenDown = () => `${CSI}0J`;

module.exports = { clearLine, clearScreenDown, cursorTo, moveCursor };
