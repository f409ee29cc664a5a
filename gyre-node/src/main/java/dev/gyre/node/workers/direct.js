'use strict';

const { coded } = require('../errors/errors');
const { validateNumber } = require('../errors/validate');
const { Mailbox, newEnd, twinOf } = require('../messaging/mailbox');
const { labelOf, pack } = require('../messaging/parcel');
const { threadId: source } = require('./thread');

const native = binding('workers/thread');

/** @type {Record<string, [string, string]>} */
const FAILURES = {
  self: ['SAME_THREAD', 'Cannot sent a message to the same thread'],
  unheard: ['FAILED', 'Cannot find the destination thread or listener'],
  threw: ['ERRORED', 'The destination thread threw an error while processing the message'],
  late: ['TIMEOUT', 'Sending a message to another thread timed out'],
};

/** @param {string} how */
const failure = (how) => coded(Error, `ERR_WORKER_MESSAGING_${FAILURES[how][0]}`, FAILURES[how][1]);

/**
 * @param {number} threadId
 * @param {unknown} value
 * @param {unknown[] | number} [transferList]
 * @param {number} [timeout]
 */
async function postMessageToThread(threadId, value, transferList = [], timeout = undefined) {
  const [items, millis] =
    typeof transferList === 'number' ? [[], transferList] : [transferList, timeout];
  if (millis !== undefined) validateNumber(millis, 'timeout', 0);
  if (threadId === source) throw failure('self');
  if (!Number.isInteger(threadId) || !native.exists(threadId)) throw failure('unheard');
  const end = newEnd();
  const parcel = pack({ value, source, reply: twinOf(end) }, [...items], 'workerMessage');
  const { promise, resolve } = Promise.withResolvers();
  const receive = (/** @type {Token<'Parcel'>} */ answer) => resolve(labelOf(answer));
  const mailbox = new Mailbox(end, { receive, closed: () => resolve('unheard') });
  mailbox.start().setRef(true);
  native.sendTo(threadId, parcel);
  const timers = require('../timers/timers');
  const timer = millis === undefined ? undefined : timers.setTimeout(resolve, millis, 'late');
  const how = await promise;
  timers.clearTimeout(timer);
  mailbox.close();
  if (how !== 'delivered') throw failure(how);
}

module.exports = { postMessageToThread };
