'use strict';

/** Turns every value into a string, as a real environment does. */
const env = new Proxy(binding('process').env(), {
  set: (variables, name, value) =>
    Reflect.set(variables, `${/** @type {any} */ (name)}`, `${value}`),
});

module.exports = { env };
