// readable-stream behaves as Node 18 does. These edits, made while bundling, bring it to Node 24.
// Each must find its text, so an upgrade of the library that moves one fails the build.

/** @typedef {[find: string | RegExp, replacement: string]} Edit */

/** @type {Edit} */
const LATE_ABORT_CONTROLLER = [/^const AbortController = .*$/gm, ''];

/** @type {Edit[]} */
const ANY_VIEW_AND_CHECKED_ENCODING = [
  ['Stream._isUint8Array(chunk)', 'ArrayBuffer.isView(chunk)'],
  ["'Buffer', 'Uint8Array']", "'Buffer', 'TypedArray', 'DataView']"],
  [
    "(options && options.defaultEncoding) || 'utf8'",
    "require('../../ours/util').defaultEncodingOf(options)",
  ],
];

/** @type {Edit[]} */
const READABLE = [
  ...ANY_VIEW_AND_CHECKED_ENCODING,
  [/^ *debug\(.*\)$|^let debug = [^}]*\}\)/gm, ''],
  // No tick is spent on reading ahead while a read is under way.
  ['!state.readingMore && state.constructed', '$& && !state.reading'],
  // Only emitting 'readable' ends the need for it.
  ['state.needReadable = state.length <=', 'state.needReadable ||= state.length <='],
  ['state.needReadable = !state.flowing', 'state.needReadable ||= !state.flowing'],
  // A write that throws fails the destination of a pipe.
  [
    'const ret = dest.write(chunk)',
    'let ret; try { ret = dest.write(chunk) } catch (error) { dest.destroy(error) }',
  ],
  [
    /prototype\.(pause|resume) = function \(\) \{/g,
    '$& if (this._readableState.destroyed) return this;',
  ],
  // stream.js defines this one.
  [/readableBuffer: \{[^]*?\n {2}\},/g, ''],
  ['return this[kPaused] !== false', 'return this[kPaused] === true'],
  ['reject(err) : resolve(null)', 'reject(err) : resolve()'],
];

/** @type {Edit[]} */
const WRITABLE = [
  ...ANY_VIEW_AND_CHECKED_ENCODING,
  // An object has no encoding, so none is filled in or checked.
  [
    'cb = encoding\n    encoding = state.defaultEncoding',
    'cb = encoding; encoding = state.objectMode ? null : state.defaultEncoding',
  ],
  ['if (!encoding) encoding = state', 'if (state.objectMode); else $&'],
  // Back-pressure is judged after the write, so one that finishes at once causes none.
  [/const ret = state.length < state.highWaterMark\n.*\n *if \(!ret\) state.needDrain = true/g, ''],
  [
    'return ret && !state.errored',
    `const ret = state.length < state.highWaterMark || state.length === 0
     if (!ret) state.needDrain = true
     $&`,
  ],
  // A write that finishes at once and has no callback takes a tick only in object mode, or to emit
  // 'drain', and shares a tick that is already due.
  ['this.afterWriteTickInfo = null', '$&; this.afterWritePending = false'],
  [
    'if (state.afterWriteTickInfo !== null &&',
    `if (cb === nop) {
       if (state.afterWritePending || !(state.objectMode || (state.needDrain && !state.length))) {
         state.pendingcb--
         finishMaybe(stream, state, true)
       } else {
         state.afterWritePending = true
         process.nextTick(afterWrite, stream, state, 1, nop)
       }
     } else $&`,
  ],
  ['process.nextTick(afterWriteTick,', 'state.afterWritePending = true; $&'],
  ['function afterWrite(stream, state, count, cb) {', '$& state.afterWritePending = false;'],
  // 'finish' never shares a tick with the last write's callback.
  ['errorBuffer(state)\n  }\n  finishMaybe(stream, state', '$&, true'],
  // Callbacks get null for success, and end() on a failed stream gets the failure.
  ['state.pendingcb--\n    cb(', '$&null'],
  ['onfinishCallbacks[i]()', 'onfinishCallbacks[i](null)'],
  [
    'if (err || state.finished) {\n      process.nextTick(cb, err)',
    'if (err || state.errored || state.finished) { process.nextTick(cb, err ?? state.errored)',
  ],
];

/** @type {Edit[]} */
const PIPELINE = [
  LATE_ABORT_CONTROLLER,
  // Only a function can see the signal, and loading AbortController takes time.
  ['const ac = new', "const ac = !streams.some((each) => typeof each === 'function') ? null : new"],
  [/\bac\.(signal|abort)/g, 'ac?.$1'],
  ['finishImpl(new AbortError(', '$&undefined, { cause: outerSignal?.reason }'],
  // A real failure is reported rather than the abort that it caused.
  ["(!error || error.code === 'ERR_STREAM_PREMATURE_CLOSE'", "$& || error.name === 'AbortError'"],
  // An error that another listener will report as well does not count as a stream's end.
  [
    "!== 'ERR_STREAM_PREMATURE_CLOSE') {\n          finish(",
    "!== 'ERR_STREAM_PREMATURE_CLOSE') { finishImpl(",
  ],
  ['pipe(ret, stream, finish, {', '$& fail: finishImpl,'],
  ['function pipe(src, dst, finish, {', '$& fail,'],
  ['finish(new ERR_STREAM_PREMATURE_CLOSE', 'fail(new ERR_STREAM_PREMATURE_CLOSE'],
  [
    'if (isNodeStream(stream)) {\n      if (end) {',
    `if (isNodeStream(stream) && (streams[i + 1]?.closed || streams[i + 1]?.destroyed)) {
       throw require('../../ours/errors').codes.ERR_STREAM_UNABLE_TO_PIPE()
     }
     $&`,
  ],
];

/** @type {Record<string, Edit[]>} */
const EDITS = {
  readable: READABLE,
  writable: WRITABLE,
  pipeline: PIPELINE,
  state: [['16 * 1024', '64 * 1024']],
  // Destroying a duplex fails its buffered writes too.
  duplex: [['function Duplex(', 'Duplex.prototype.destroy = Writable.prototype.destroy\n$&']],
  destroy: [['process.nextTick(emitConstructNT, stream)', 'emitConstructNT(stream)']],
  // A transform that ends its own output lets 'end' go first.
  transform: [['this.push(val)\n    }', '$& if (rState.ended) process.nextTick(callback); else']],
  'end-of-stream': [
    // A stream that was ended is not finished while a write is under way.
    ['(writableFinished || isWritable(stream) === false)', '$& && !wState?.pendingcb'],
    [
      'callback = once(callback)',
      "callback = once(require('../../ours/util').inContext(callback))",
    ],
  ],
  // The `destroy` option runs before the iterator is closed.
  from: [
    [
      'readable._destroy = function (error, cb) {',
      `const own = readable._destroy
       readable._destroy = (error, cb) => own.call(readable, error, (e) => release(e || error, cb))
       function release(error, cb) {`,
    ],
    ['e || error)\n    )', "require('../../ours/errors').aggregateTwoErrors(error, e)))"],
  ],
  // Destroying reaches the last stream even if the pipeline is over.
  compose: [
    [/if \(isNodeStream\(tail\)\) \{\s*destroyer\(tail, err\)\s*\}/g, ''],
    ['if (onclose === null) {', 'if (isNodeStream(tail)) destroyer(tail, err); $&'],
  ],
  duplexify: [
    LATE_ABORT_CONTROLLER,
    [/^const Blob = [^]*?return false\s*\}/gm, "const { isBlob } = require('../../ours/util')"],
    ['= fromAsyncGen(body)', '$&; if (isDuplexNodeStream(value)) return value'],
    // A generator that waits for input is woken to see that it was destroyed.
    ['ac.abort()', 'ac.abort(err); resolve?.({ done: true, cb() {} }); resolve = null'],
  ],
  operators: [
    LATE_ABORT_CONTROLLER,
    [/^ *asIndexedPairs: deprecate.*$/gm, ''],
    [/\['Function', 'AsyncFunction'\]/g, "'function'"],
    [/if \(isNodeStream\(stream\) && !isWritable\(stream\)\) \{[^}]*\}/g, ''],
  ],
};

/**
 * @param {string} file the name of one of the library's files, without its extension
 * @param {string} source
 */
export function adapt(file, source) {
  return (EDITS[file] ?? []).reduce((text, [find, replacement]) => {
    const found = typeof find === 'string' ? text.split(find).length === 2 : text.search(find) >= 0;
    if (!found) throw new Error(`readable-stream's ${file}.js has no single place with: ${find}`);
    return text.replace(find, replacement);
  }, source);
}
