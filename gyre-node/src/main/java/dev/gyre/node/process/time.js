'use strict';

const { nanos } = binding('clock');

/** @param {[number, number]} [since] */
function hrtime(since) {
  const now = nanos();
  const [seconds, rest] = [Math.floor(now / 1e9), now % 1e9];
  if (since === undefined) return [seconds, rest];
  require('../errors/validate').validateArray(since, 'time');
  if (since.length !== 2) throw require('../errors/errors').outOfRange('time', '2', since.length);
  const borrow = rest < since[1] ? 1 : 0;
  return [seconds - since[0] - borrow, rest - since[1] + borrow * 1e9];
}

hrtime.bigint = () => BigInt(nanos());

const uptime = () => nanos() / 1e9;

module.exports = { hrtime, uptime };
