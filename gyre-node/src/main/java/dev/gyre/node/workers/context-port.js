'use strict';
// A port for a vm context. It is no EventTarget, and it and its messages are of the context's realm.

const { coded } = require('../errors/errors');
const { Mailbox } = require('../messaging/mailbox');
const { mailboxOf, mailboxes, post } = require('../messaging/ports');

const native = binding('messaging/clone');

/**
 * Its text is compiled in the context, so it may use nothing from this file.
 * @param {(port: object, verb: string, args: unknown[]) => unknown} act
 */
function defineInContext(act) {
  class MessagePort {}
  class DOMException extends Error {}
  for (const verb of ['postMessage', 'start', 'close', 'ref', 'unref', 'hasRef']) {
    /** @type {(this: object, ...args: unknown[]) => unknown} */
    const method = function (...args) {
      try {
        return act(this, verb, args);
      } catch (thrown) {
        const { name, message, code } = /** @type {any} */ (thrown);
        throw name === 'DataCloneError'
          ? Object.assign(new DOMException(message), { name, code })
          : thrown;
      }
    };
    Reflect.set(MessagePort.prototype, verb, method);
  }
  /** @type {(target: object, type: string, data: unknown, ports: unknown[]) => object} */
  const event = (target, type, data, ports) => ({ data, target, type, ports: [...ports] });
  return { create: () => new MessagePort(), event };
}

/** @type {Record<string, (mailbox: import('../messaging/mailbox').Mailbox, args: unknown[]) => unknown>} */
const VERBS = {
  postMessage: (mailbox, [value, transferList]) => post(mailbox, value, transferList),
  start: (mailbox) => void mailbox.start(),
  close: (mailbox) => mailbox.close(),
  ref: (mailbox) => mailbox.setRef(true),
  unref: (mailbox) => mailbox.setRef(false),
  hasRef: (mailbox) => mailbox.hasRef(),
};

/**
 * @param {Token<'End'>} end
 * @param {ReturnType<typeof defineInContext>} realm
 */
function portIn(end, realm) {
  const port = realm.create();
  /** @param {[string, Token<'End'>]} form */
  const revive = ([file, data]) => {
    if (file === 'messaging/ports') return portIn(data, realm);
    const message =
      'A message object could not be deserialized successfully in the target vm.Context';
    throw coded(Error, 'ERR_MESSAGE_TARGET_CONTEXT_UNAVAILABLE', message);
  };
  /** @param {Token<'Parcel'>} parcel */
  function receive(parcel) {
    let type = 'message';
    let values;
    try {
      values = native.unpack(parcel, revive, realm.create);
    } catch (error) {
      [type, values] = ['messageerror', [error]];
    }
    const event = realm.event(port, type, values.pop(), values.filter(mailboxes.has));
    Reflect.get(port, `on${type}`)?.call(port, event);
  }
  const mailbox = new Mailbox(end, { receive });
  mailboxes.attach(port, mailbox);
  mailbox.setRef(true);
  return port;
}

/**
 * @param {unknown} port
 * @param {object} context
 */
function moveMessagePortToContext(port, context) {
  const mailbox = mailboxOf(port);
  if (mailbox.closed) {
    throw coded(Error, 'ERR_CLOSED_MESSAGE_PORT', 'Cannot send data on closed MessagePort');
  }
  const realm = require('node:vm').runInContext(
    `(${defineInContext})`,
    context,
  )(
    /** @type {Parameters<typeof defineInContext>[0]} */
    (each, verb, args) => VERBS[verb](mailboxes.of(each), args),
  );
  mailbox.close('release');
  return portIn(mailbox.end, realm);
}

module.exports = { moveMessagePortToContext };
