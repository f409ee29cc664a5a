'use strict';
// Given no date, the engine's Intl.DateTimeFormat reads the machine's clock. This gives it the loop's.

const clock = binding('clock');

const { prototype } = Intl.DateTimeFormat;
const { formatToParts } = prototype;
const boundFormat = /** @type {() => AnyFunction} */ (
  Object.getOwnPropertyDescriptor(prototype, 'format')?.get
);

/** A formatter gives the same function each time. @type {WeakMap<AnyFunction, AnyFunction>} */
const formats = new WeakMap();

/** @param {any} date */
const orNow = (date) => (date === undefined ? clock.date() : date);

Object.defineProperty(prototype, 'format', {
  get() {
    const format = boundFormat.call(this);
    if (!formats.has(format)) formats.set(format, (date) => format(orNow(date)));
    return formats.get(format);
  },
});

prototype.formatToParts = {
  /** @type {(this: Intl.DateTimeFormat, date?: Date | number) => Intl.DateTimeFormatPart[]} */
  formatToParts(date) {
    return formatToParts.call(this, orNow(date));
  },
}.formatToParts;
