'use strict';

const { assertions, demandTruth, optionsOf } = require('./assertions');
const { AssertionError } = require('./error');
const { defineLazy } = require('../lazy/lazy');

const STRICT_FORMS = {
  equal: assertions.strictEqual,
  notEqual: assertions.notStrictEqual,
  deepEqual: assertions.deepStrictEqual,
  notDeepEqual: assertions.notDeepStrictEqual,
};

/**
 * A function rather than a class, so that a call without `new` gets Node's error.
 * @this {object}
 * @param {{ diff?: string, strict?: boolean, skipPrototype?: boolean }} [options]
 */
function Assert(options) {
  if (new.target === undefined) {
    const message = 'Class constructor Assert cannot be invoked without `new`';
    throw require('../errors/errors').coded(TypeError, 'ERR_CONSTRUCT_CALL_REQUIRED', message);
  }
  const { diff, strict = true, skipPrototype } = options ?? {};
  if (diff !== undefined) {
    require('../errors/validate').validateOneOf(diff, 'options.diff', ['simple', 'full']);
  }
  optionsOf.set(this, { diff, skipPrototype });
  Object.assign(this, { AssertionError }, strict && STRICT_FORMS);
}
Object.assign(Assert.prototype, assertions);

/** @param {unknown[]} args */
function ok(...args) {
  demandTruth(ok, args);
}

/** @param {unknown[]} args */
function strict(...args) {
  demandTruth(strict, args);
}

const members = { AssertionError, ...assertions, ok, strict, Assert };
Object.assign(strict, members, STRICT_FORMS);

const CallTracker = () =>
  require('../util/functions').deprecate(
    require('./call-tracker').CallTracker,
    'assert.CallTracker is deprecated.',
    'DEP0173',
  );
defineLazy(ok, { CallTracker });
defineLazy(strict, { CallTracker: () => Reflect.get(ok, 'CallTracker') });

module.exports = Object.assign(ok, members);
