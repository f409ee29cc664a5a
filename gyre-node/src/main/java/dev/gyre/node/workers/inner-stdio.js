'use strict';
// A worker's own process.stdin, stdout and stderr.

const { streams } = require('../process/output');
const process = require('../process/process');
const { Receiver, Sender } = require('./pipes');
const { birth, control, early, handlers } = require('./thread');

/** The streams that wait for the parent. */
const waiting = new Set();

/** @type {(name: string, isWaiting: boolean) => void} */
function hold(name, isWaiting) {
  waiting[isWaiting ? 'add' : 'delete'](name);
  control().setRef(waiting.size > 0);
}

/** @type {Record<string, Sender>} */
const senders = {};
handlers.room = (name) => senders[name]._makeRoom();

/** @param {1 | 2} fd */
function createOutput(fd) {
  const name = fd === 1 ? 'stdout' : 'stderr';
  const stream = new Sender(control(), name, (isWaiting) => hold(name, isWaiting));
  process.prependListener('exit', () => stream._makeRoom(Infinity));
  return (streams[fd] = senders[name] = stream);
}

function createInput() {
  const stream = new Receiver(() => hold('stdin', true));
  handlers.stdin = (bytes) => {
    if (bytes === null) hold('stdin', false);
    stream._take(bytes);
  };
  handlers.full = () => stream._whenRoom(() => control().say('room'));
  for (const [label, value] of early.splice(0)) handlers[label](value);
  if (!birth?.hasStdin) stream._take(null);
  return stream.on('close', () => hold('stdin', false));
}

module.exports = { createInput, createOutput };
