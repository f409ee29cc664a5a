'use strict';
// What this thread was born with, and its line to the others.

const { Mailbox, byLabel, newEnd } = require('../messaging/mailbox');
const { unpack } = require('../messaging/parcel');

const native = binding('workers/thread');
const birth = native.birth();

/** @type {[unknown, Map<unknown, unknown>, object, boolean]} */
const [workerData, environmentData, resourceLimits, closesFiles] = birth
  ? unpack(birth.data).pop()
  : [null, new Map(), {}, false];

/**
 * A message that was sent to this thread's id. The answer says how it fared.
 * @param {{ value: unknown, source: number, reply: Token<'End'> }} message
 */
function hearDirect({ value, source, reply }) {
  const answer = new Mailbox(reply, { receive() {} });
  try {
    const heard = Reflect.apply(process.emit, process, ['workerMessage', value, source]);
    answer.say(heard ? 'delivered' : 'unheard');
  } catch {
    answer.say('threw');
  }
  answer.close();
}

/** @type {[label: string, value: unknown][]} What came for standard input before it was asked for. */
const early = [];

/** @type {Record<string, (value: any) => void>} By the label of a message. */
const handlers = {
  workerMessage: hearDirect,
  stdin: (bytes) => early.push(['stdin', bytes]),
  full: () => early.push(['full', undefined]),
};

/** @type {import('../messaging/mailbox').Mailbox | undefined} */
let mailbox;

/** Returns the mailbox for Gyre's own messages, whose other end is a worker's parent. */
function control() {
  if (mailbox !== undefined) return mailbox;
  const end = birth?.control ?? newEnd();
  mailbox = new Mailbox(end, { receive: byLabel(handlers), closesQuietly: true }).start();
  if (!birth) native.enlist(end);
  if (!binding('clock').isReal) require('./spinning');
  return mailbox;
}

module.exports = {
  birth,
  closesFiles,
  control,
  early,
  environmentData,
  handlers,
  resourceLimits,
  threadId: birth?.threadId ?? 0,
  workerData,
};
