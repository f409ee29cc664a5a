'use strict';
const assert = require('assert');
const { test } = require('../harness');

/** The same text as a string that no literal shares. */
const fresh = (text) => [...text].join('');

function size(name) {
  switch (name) {
    case 'small':
    case 's':
      return 1;
    case 'large':
      return 2;
    case '':
      return 3;
    case 'größer 😀':
      return 4;
    // These two have the same hash.
    case 'Aa':
      return 5;
    case 'BB':
      return 6;
    default:
      return 0;
  }
}

test('a case matches its text, however the string was made', () => {
  const names = ['small', 's', 'large', '', 'größer 😀', 'Aa', 'BB'];
  const sizes = [1, 1, 2, 3, 4, 5, 6];
  assert.deepStrictEqual(names.map(size), sizes);
  assert.deepStrictEqual(names.map(fresh).map(size), sizes);
  const cutFromWide = names.map((name) => `€${name}€`.slice(1, -1));
  assert.deepStrictEqual(cutFromWide.map(size), sizes);
  const decoded = names.map((name) => Buffer.from(name).toString());
  assert.deepStrictEqual(decoded.map(size), sizes);
});

test('nothing else matches', () => {
  const others = ['smal', 'Small', 'C#', 'x'.repeat(100), Object('s'), ['s'], 1, null, undefined];
  for (const other of others) assert.strictEqual(size(other), 0);
});

test('a long case matches a string that was joined from pieces', () => {
  const half = 'abcdefghijklmnopqrstuvwxyz';
  switch (fresh(half) + fresh(half)) {
    case 'abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyz':
      return;
    default:
      assert.fail('It did not match.');
  }
});

test('cases fall through, and run in order among those of other kinds', () => {
  function path(subject) {
    const log = [];
    const ask = (value) => (log.push(`asked ${value}`), value);
    switch (subject) {
      case ask('one'):
        log.push('computed');
      // falls through
      case 'one':
      case 'two':
        log.push('text');
        break;
      default:
        log.push('default');
      // falls through
      case 3:
      case ask('four'):
        log.push('last');
    }
    return log.join();
  }
  assert.strictEqual(path(fresh('one')), 'asked one,computed,text');
  assert.strictEqual(path(fresh('two')), 'asked one,text');
  assert.strictEqual(path(3), 'asked one,last');
  assert.strictEqual(path(fresh('four')), 'asked one,asked four,last');
  assert.strictEqual(path('five'), 'asked one,asked four,default,last');
});

test('the first of two equal cases wins, and a switch has a value in eval', () => {
  const cases =
    "case 'ab': 1; break; case 'a\\x62': 2; break; case `cd`: 3; break; case 'e' + 'f': 4";
  const value = (subject) => (0, eval)(`switch ([...'${subject}'].join('')) { ${cases} }`);
  assert.deepStrictEqual(['ab', 'cd', 'ef', 'gh'].map(value), [1, 3, 4, undefined]);
});

test('nested switches keep their own cases', () => {
  function pair(outer, inner) {
    switch (fresh(outer)) {
      case 'up':
        switch (fresh(inner)) {
          case 'down':
            return 'up, down';
          case 'up':
            return 'up, up';
        }
        return 'up';
      case 'down':
        return 'down';
    }
    return 'neither';
  }
  const found = [pair('up', 'down'), pair('up', 'up'), pair('up', '?'), pair('down', 'up')];
  assert.deepStrictEqual(found, ['up, down', 'up, up', 'up', 'down']);
});

test('the subject, a case and a body may each await', async () => {
  const log = [];
  for (const name of ['one', 'two', 'three']) {
    switch (await fresh(name)) {
      case 'one':
        log.push(await 1);
      // falls through
      case await 'two':
        log.push(2);
        break;
      case 'three':
        log.push(3);
    }
  }
  assert.deepStrictEqual(log, [1, 2, 2, 3]);
});
