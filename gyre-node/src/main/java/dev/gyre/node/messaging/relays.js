'use strict';
// Transfers web streams and abort signals. The original stays where it is, and a channel joins it
// to the copy.

const { isLoaded } = require('../kernel/builtins');
const { cloneable } = require('./cloneable');
const { Mailbox, byLabel, newEnd, twinOf } = require('./mailbox');
const { cloneError } = require('./refusals');

const streams = () => require('../stream/web');
const aborts = () => require('../web/abort');

/** @typedef {Token<'End'>} End */

/**
 * @param {End} end
 * @param {Record<string, (value: any) => void>} handlers
 * @param {() => void} [closed]
 */
const listen = (end, handlers, closed) =>
  new Mailbox(end, { receive: byLabel(handlers), closed }).start();

/**
 * Says a last thing, or why that could not be cloned.
 * @type {(mailbox: import('./mailbox').Mailbox, label: string, value?: unknown) => void}
 */
function finish(mailbox, label, value) {
  try {
    mailbox.say(label, value);
  } catch (error) {
    mailbox.say('error', error);
  }
  mailbox.close();
}

const lost = () => new Error('The other side of the transferred stream has gone.');

/**
 * Returns a stream of what the other end writes. It asks for each chunk.
 * @param {End} end
 * @param {boolean} isCopy as in Node, only the copy's waits keep a loop alive
 */
function readableAt(end, isCopy) {
  /** @type {import('./mailbox').Mailbox} */
  let mailbox;
  return new (streams().ReadableStream)(
    {
      start(controller) {
        let isOver = false;
        /** @param {() => void} last */
        const over = (last) => void (isOver || ((isOver = true), last()));
        const handlers = {
          chunk: (/** @type {unknown} */ chunk) => {
            mailbox.setRef(false);
            if (!mailbox.closed) controller.enqueue(chunk);
          },
          end: () => over(() => mailbox.closed || controller.close()),
          error: (/** @type {unknown} */ reason) => over(() => controller.error(reason)),
        };
        mailbox = listen(end, handlers, () => over(() => controller.error(lost())));
      },
      pull() {
        mailbox.setRef(isCopy);
        mailbox.say('pull');
      },
      cancel: (reason) => finish(mailbox, 'error', reason),
    },
    { highWaterMark: 0 },
  );
}

/**
 * @param {End} end
 * @param {boolean} isCopy
 */
function writableAt(end, isCopy) {
  /** @type {import('./mailbox').Mailbox} */
  let mailbox;
  let wanted = 0;
  let wake = () => {};
  return new (streams().WritableStream)({
    start(controller) {
      const error = (/** @type {unknown} */ reason) => (controller.error(reason), wake());
      mailbox = listen(end, { pull: () => (wanted++, wake()), error }, () => error(lost()));
    },
    async write(chunk) {
      if (wanted === 0 && !mailbox.closed) {
        mailbox.setRef(isCopy);
        await new Promise((resolve) => (wake = () => resolve(undefined)));
        mailbox.setRef(false);
      }
      wanted--;
      try {
        mailbox.say('chunk', chunk);
      } catch (error) {
        finish(mailbox, 'error', error);
        throw error;
      }
    },
    close: () => finish(mailbox, 'end'),
    abort: (reason) => finish(mailbox, 'error', reason),
  });
}

/**
 * @param {string} kind
 * @param {(end: End) => unknown} join gives the original its end
 */
function relay(kind, join) {
  const end = newEnd();
  return { data: [kind, twinOf(end)], commit: () => void join(end) };
}

/**
 * @param {any} item
 * @returns {{ data: unknown, commit(): void } | undefined}
 */
function move(item) {
  if (isLoaded('web/abort') && aborts().isTransferableSignal(item)) {
    if (item.aborted) return { data: ['aborted', item.reason], commit() {} };
    return relay('signal', (end) => {
      const tell = () => finish(listen(end, {}), 'error', item.reason);
      item.addEventListener('abort', tell, { once: true });
    });
  }
  if (!String(item[Symbol.toStringTag]).endsWith('Stream')) return undefined;
  const { ReadableStream, TransformStream, WritableStream } = streams();
  if (item instanceof TransformStream) {
    const sides = [move(item.readable), move(item.writable)];
    const commit = () => sides.forEach((side) => side?.commit());
    return { data: ['transform', sides.map((side) => side?.data)], commit };
  }
  if (!(item instanceof ReadableStream || item instanceof WritableStream)) return undefined;
  if (item.locked) throw cloneError('Cannot transfer a locked stream');
  // A failure reaches the program through the stream itself.
  return item instanceof ReadableStream
    ? relay('readable', (end) => item.pipeTo(writableAt(end, false)).catch(() => {}))
    : relay('writable', (end) =>
        readableAt(end, false)
          .pipeTo(item)
          .catch(() => {}),
      );
}

/**
 * @param {any[]} data
 * @returns {object}
 */
function unpack([kind, part]) {
  if (kind === 'readable') return readableAt(part, true);
  if (kind === 'writable') return writableAt(part, true);
  if (kind === 'transform') {
    const [readable, writable] = part.map((/** @type {any} */ side) => ({ value: unpack(side) }));
    return Object.defineProperties(new (streams().TransformStream)(), { readable, writable });
  }
  const controller = aborts().transferableAbortController();
  if (kind === 'aborted') controller.abort(part);
  else listen(part, { error: (reason) => controller.abort(reason) });
  return controller.signal;
}

cloneable('messaging/relays', { move, unpack });
