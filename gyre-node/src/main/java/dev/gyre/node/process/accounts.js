'use strict';
// The members of `process` that read and change whom it runs as.

const { coded, invalidArgType } = require('../errors/errors');
const { validateInteger } = require('../errors/validate');
const { meaningOf } = require('./failures');

const host = binding('process/accounts');

/**
 * @param {unknown} id
 * @param {string} name
 * @returns {asserts id is number | string}
 */
function validateId(id, name) {
  if (typeof id === 'number') validateInteger(id, name, 0, 2 ** 32 - 1);
  else if (typeof id !== 'string') throw invalidArgType(name, ['number', 'string'], id);
}

/**
 * @param {'User' | 'Group'} kind
 * @param {number | string} id
 */
const unknown = (kind, id) =>
  coded(Error, 'ERR_UNKNOWN_CREDENTIAL', `${kind} identifier does not exist: ${id}`);

/**
 * @param {'User' | 'Group'} kind
 * @param {unknown} id a number or a name
 * @param {string} name
 */
function toNumber(kind, id, name) {
  validateId(id, name);
  if (typeof id === 'number') return id;
  const number = kind === 'User' ? host.userNamed(id)?.uid : host.findGroup(id);
  if (number === undefined) throw unknown(kind, id);
  return number;
}

/**
 * @param {string} syscall
 * @param {string | undefined} code
 */
function check(syscall, code) {
  if (code === undefined) return;
  const [errno, words] = meaningOf(code);
  const error = new Error(`${code}, ${words[0].toUpperCase()}${words.slice(1)}`);
  throw Object.assign(error, { errno: -errno, code, syscall });
}

/** @param {AccountId} which */
const setter = (which) => (/** @type {unknown} */ id) => {
  const number = toNumber(which.endsWith('UID') ? 'User' : 'Group', id, 'id');
  check(`set${which.toLowerCase()}`, host.setId(which, number));
};

/** @param {unknown} groups */
function setgroups(groups) {
  if (!Array.isArray(groups)) throw invalidArgType('groups', 'Array', groups);
  const numbers = groups.map((id, index) => toNumber('Group', id, `groups[${index}]`));
  check('setgroups', host.setGroups(numbers));
}

/**
 * @param {unknown} user
 * @param {unknown} extraGroup
 */
function initgroups(user, extraGroup) {
  validateId(user, 'user');
  const extra = toNumber('Group', extraGroup, 'extraGroup');
  const name = typeof user === 'string' ? user : host.userWithId(user)?.username;
  if (name === undefined) throw unknown('User', user);
  check('initgroups', host.joinGroupsOf(name, extra));
}

module.exports = {
  getuid: () => host.id('UID'),
  geteuid: () => host.id('EUID'),
  getgid: () => host.id('GID'),
  getegid: () => host.id('EGID'),
  getgroups: () => [...new Set([...host.groups(), host.id('EGID')])],
  setuid: setter('UID'),
  seteuid: setter('EUID'),
  setgid: setter('GID'),
  setegid: setter('EGID'),
  setgroups,
  initgroups,
};
