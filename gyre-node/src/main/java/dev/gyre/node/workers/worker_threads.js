'use strict';

const { defineLazy } = require('../lazy/lazy');

const birth = binding('workers/thread').birth();

const thread = () => require('./thread');
const ports = () => require('../messaging/ports');
const marks = () => require('../messaging/clone-marks');

/** @param {unknown} key */
const getEnvironmentData = (key) => thread().environmentData.get(key);

/** @type {(key: unknown, value?: unknown) => void} */
function setEnvironmentData(key, value) {
  if (value === undefined) thread().environmentData.delete(key);
  else thread().environmentData.set(key, value);
}

module.exports = {
  isInternalThread: false,
  isMainThread: birth === undefined,
  threadId: birth?.threadId ?? 0,
  threadName: birth?.name ?? '',
  SHARE_ENV: Symbol.for('nodejs.worker_threads.SHARE_ENV'),
  getEnvironmentData,
  setEnvironmentData,
};

defineLazy(module.exports, {
  Worker: () => require('./worker').Worker,
  parentPort: () => (birth ? new (ports().Port)(birth.port, true) : null),
  workerData: () => (birth ? thread().workerData : null),
  resourceLimits: () => (birth ? thread().resourceLimits : {}),
  MessageChannel: () => ports().MessageChannel,
  MessagePort: () => ports().MessagePort,
  receiveMessageOnPort: () => ports().receiveMessageOnPort,
  BroadcastChannel: () => require('../messaging/broadcast').BroadcastChannel,
  isMarkedAsUntransferable: () => marks().isMarkedAsUntransferable,
  markAsUncloneable: () => marks().markAsUncloneable,
  markAsUntransferable: () => marks().markAsUntransferable,
  moveMessagePortToContext: () => require('./context-port').moveMessagePortToContext,
  postMessageToThread: () => require('./direct').postMessageToThread,
});
