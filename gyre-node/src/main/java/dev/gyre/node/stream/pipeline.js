'use strict';
// pipeline(): joins streams, iterables and functions in a row, and ends them all if one fails.

const { invalidArgType, missingArgs } = require('../errors/errors');
const { validateAbortSignal, validateFunction } = require('../errors/validate');
const process = require('../process/process');
const { PassThrough } = require('./duplex');
const errors = require('./errors');
const { finished } = require('./finished');
const probe = require('./probe');
const { Readable } = require('./readable');

const SOURCES = ['Readable', 'Iterable', 'AsyncIterable'];

/** Such an error is most often the result of another. @param {any} error */
const isSymptom = (error) =>
  error.code === 'ERR_STREAM_PREMATURE_CLOSE' || error.name === 'AbortError';

/** @param {any} source */
const outputOf = (source) => (probe.isWebPair(source) ? source.readable : source);

/** @param {any} source */
function iterableOf(source) {
  if (probe.isIterable(source)) return source;
  if (!probe.hasOutlet(source)) throw invalidArgType('val', SOURCES, source);
  return (async function* () {
    yield* Readable.prototype[Symbol.asyncIterator].call(source);
  })();
}

/** @type {(source: any, target: AnyStream, ends: boolean, done: StreamDone) => Promise<void>} */
async function pourIntoNode(source, target, ends, done) {
  /** @type {unknown} */
  let failure;
  /** @type {(() => void) | undefined} */
  let waiter;
  /** @type {StreamDone} */
  const wake = (error) => {
    failure = error || failure;
    waiter?.();
  };
  const woken = () =>
    new Promise((resolve, reject) => {
      waiter = () => (failure ? reject(failure) : resolve(undefined));
      if (failure) waiter();
    });
  target.on('drain', wake);
  const stop = finished(target, { readable: false }, wake);
  try {
    if (target.writableNeedDrain) await woken();
    for await (const chunk of source) if (!target.write(chunk)) await woken();
    if (ends) await (target.end(), woken());
    done();
  } catch (error) {
    done(errors.both(failure, error));
  } finally {
    stop();
    target.off('drain', wake);
  }
}

/** @type {(source: any, target: AnyStream, ends: boolean, done: StreamDone) => Promise<void>} */
async function pourIntoWeb(source, target, ends, done) {
  const writer = (probe.isWebPair(target) ? target.writable : target).getWriter();
  try {
    for await (const chunk of source) {
      await writer.ready;
      // A failure shows in `ready`.
      writer.write(chunk).catch(() => {});
    }
    await writer.ready;
    if (ends) await writer.close();
    done();
  } catch (error) {
    await writer.abort(error).then(() => done(error), done);
  }
}

class Pipeline {
  /** How many parts of the work have yet to report. */
  jobs = 0;
  /** @type {any} */
  error;
  /** @type {unknown} What a last function resolved to. */
  value;
  /** @type {StreamDone[]} */
  teardowns = [];
  /** @type {(() => void)[]} These take the listeners off a last stream that the program will read. */
  releases = [];
  /** @type {AbortController | undefined} */
  controller;
  /** @type {Disposable | undefined} */
  aborting;

  /** @param {StreamDone} callback */
  constructor(callback) {
    this.callback = callback;
  }

  /** What a function among the stages is given. */
  get context() {
    return { signal: (this.controller ??= new AbortController()).signal };
  }

  /** @type {(error: any, isLast?: boolean) => void} */
  settle(error, isLast) {
    if (error && (!this.error || isSymptom(this.error))) this.error = error;
    if (!this.error && !isLast) return;
    while (this.teardowns.length > 0) this.teardowns.shift()?.(this.error);
    this.aborting?.[Symbol.dispose]();
    this.controller?.abort();
    if (!isLast) return;
    if (!this.error) for (const release of this.releases) release();
    process.nextTick(this.callback, this.error, this.value);
  }

  /** @returns {StreamDone} */
  addJob() {
    this.jobs++;
    return (error) => this.settle(error, --this.jobs === 0);
  }

  /**
   * Has a stream destroyed at the end, unless the sides in use are done by then.
   * @type {(stream: AnyStream, readable: boolean, writable: boolean) => () => void}
   */
  own(stream, readable, writable) {
    let isDone = false;
    stream.on('close', () => void (isDone = true));
    this.teardowns.push(
      (error) => isDone || probe.discard(stream, error || errors.afterDestroy('pipe')),
    );
    return finished(
      stream,
      { readable, writable },
      (/** @type {unknown} */ error) => void (isDone = !error),
    );
  }

  /** @type {(source: AnyStream, target: AnyStream, ends: boolean) => () => void} */
  pipe(source, target, ends) {
    const [read, written] = [this.addJob(), this.addJob()];
    let isEnded = false;
    const end = () => void ((isEnded = true), target.end());
    target.on('close', () => void (isEnded || this.settle(errors.prematureClose())));
    source.pipe(target, { end: false });
    if (!ends) written();
    else if (probe.hasEnded(source)) process.nextTick(end);
    else source.once('end', end);
    finished(source, { readable: true, writable: false }, (/** @type {any} */ error) => {
      const outlet = source._readableState;
      // Some packages' streams close while they still have data to give.
      const mayGoOn = outlet?.ended && !outlet.errored && !outlet.errorEmitted;
      if (error?.code !== 'ERR_STREAM_PREMATURE_CLOSE' || !mayGoOn) read(error);
      else source.once('end', read).once('error', read);
    });
    return finished(target, { readable: false, writable: true }, written);
  }

  /**
   * Takes what a last function returned, and returns a stream of it.
   * @type {(result: any, ends: boolean) => AnyStream}
   */
  collect(result, ends) {
    const output = new PassThrough({ objectMode: true });
    const then = result?.then;
    if (typeof then === 'function') {
      const done = this.addJob();
      /** @param {unknown} value */
      const resolved = (value) => {
        this.value = value;
        if (value !== undefined && value !== null) output.write(value);
        if (ends) output.end();
        process.nextTick(done);
      };
      then.call(
        result,
        resolved,
        (/** @type {unknown} */ error) => (output.destroy(error), process.nextTick(done, error)),
      );
    } else if (probe.isAsyncIterable(outputOf(result))) {
      pourIntoNode(outputOf(result), output, ends, this.addJob());
    } else throw errors.wrongResult('AsyncIterable or Promise', 'destination', result);
    this.releases.push(this.own(output, false, true));
    return output;
  }

  /** @param {any} stage */
  open(stage) {
    if (typeof stage !== 'function') {
      const isSource = probe.isIterable(stage) || probe.hasOutlet(stage) || probe.isWebPair(stage);
      return isSource ? stage : require('./duplex-from').duplexFrom(stage);
    }
    const source = stage(this.context);
    if (probe.isIterable(source)) return source;
    throw errors.wrongResult('Iterable, AsyncIterable or Stream', 'source', source);
  }

  /**
   * Returns the last stream.
   * @type {(stages: any[], endsLast: boolean) => AnyStream}
   */
  build(stages, endsLast) {
    /** @type {any} */
    let source;
    stages.forEach((stage, at) => {
      const isLast = at === stages.length - 1;
      const ends = endsLast || !isLast;
      const isNode = probe.isNodeStream(stage);
      /** @param {() => void} release */
      const leaveIfReadable = (release) =>
        isLast && probe.isReadable(stage) && this.releases.push(release);
      if (isNode) {
        if (stages[at + 1]?.closed || stages[at + 1]?.destroyed) throw errors.pipeToClosed();
        if (ends) leaveIfReadable(this.own(stage, !isLast, at > 0));
        /** @type {StreamDone} */
        const failed = (error) => void (error && !isSymptom(error) && this.settle(error));
        stage.on('error', failed);
        leaveIfReadable(() => stage.removeListener('error', failed));
      }

      if (at === 0) return void (source = this.open(stage));
      if (typeof stage === 'function') {
        source = stage(iterableOf(outputOf(source)), this.context);
        if (isLast) source = this.collect(source, ends);
        else if (!probe.isAsyncIterable(source)) {
          throw errors.wrongResult('AsyncIterable', `transform[${at - 1}]`, source);
        }
      } else if (isNode || probe.isWebStream(stage)) {
        const input = outputOf(source);
        if (isNode && probe.hasOutlet(input)) leaveIfReadable(this.pipe(input, stage, ends));
        else if (probe.hasOutlet(input) || probe.isIterable(input)) {
          (isNode ? pourIntoNode : pourIntoWeb)(iterableOf(input), stage, ends, this.addJob());
        } else
          throw invalidArgType('val', [...SOURCES, 'ReadableStream', 'TransformStream'], source);
        source = stage;
      } else source = require('./duplex-from').duplexFrom(stage);
    });
    return source;
  }
}

/** @type {(stages: any[], callback: StreamDone, options?: StreamOptions) => AnyStream} */
function run(stages, callback, { signal, end } = {}) {
  if (stages.length === 1 && Array.isArray(stages[0])) [stages] = stages;
  if (stages.length < 2) throw missingArgs('streams');
  validateAbortSignal(signal, 'options.signal');
  const line = new Pipeline(callback);
  const abort = () => line.settle(errors.aborted(signal));
  if (signal) line.aborting = require('../events/helpers').addAbortListener(signal, abort);
  const last = line.build(stages, end !== false);
  if (signal?.aborted || line.error) process.nextTick(abort);
  return last;
}

/** @param {any[]} stages and the callback */
function pipeline(...stages) {
  const callback = stages.pop();
  validateFunction(callback, 'streams[stream.length - 1]');
  let calls = 0;
  return run(stages, (error, value) => calls++ === 0 && callback(error, value));
}

/** @param {any[]} stages and the options */
const whenPiped = (...stages) =>
  new Promise((resolve, reject) => {
    const last = stages.at(-1);
    const isStage = probe.isNodeStream(last) || probe.isWebStream(last) || probe.isIterable(last);
    const options = last && typeof last === 'object' && !isStage ? stages.pop() : undefined;
    run(stages, (error, value) => (error ? reject(error) : resolve(value)), options);
  });

Object.defineProperty(pipeline, Symbol.for('nodejs.util.promisify.custom'), {
  enumerable: true,
  value: whenPiped,
});

Object.defineProperty(whenPiped, 'name', { value: 'pipeline' });

module.exports = { pipeline, whenPiped };
