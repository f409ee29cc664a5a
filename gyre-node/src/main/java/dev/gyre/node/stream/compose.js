'use strict';
// compose(): a pipeline as one duplex.

const { invalidArgValue, missingArgs } = require('../errors/errors');
const { duplexFrom } = require('./duplex-from');
const { Facade } = require('./facade');
const { finished } = require('./finished');
const { pipeline } = require('./pipeline');
const probe = require('./probe');

/** @param {unknown} stage */
const canRead = (stage) =>
  probe.isReadable(stage) || probe.isWebReadable(stage) || probe.isWebPair(stage);

/** @param {unknown} stage */
const canWrite = (stage) =>
  probe.isWritable(stage) || probe.isWebWritable(stage) || probe.isWebPair(stage);

/** @type {(facade: InstanceType<typeof Facade>, sink: WritableStream) => void} */
function writeToWeb(facade, sink) {
  const { duplex } = facade;
  const writer = sink.getWriter();
  // A failure of the stream comes through the pipeline.
  const ignore = () => {};
  /** @type {(chunk: unknown, encoding: string, done: StreamDone) => void} */
  duplex._write = (chunk, encoding, done) =>
    void writer.ready.then(() => (writer.write(chunk).catch(ignore), done()), done);
  /** @param {StreamDone} done */
  duplex._final = (done) =>
    void writer.ready.then(
      () => (writer.close().catch(ignore), (facade.waiting.finish = done)),
      done,
    );
}

/** @type {(duplex: AnyStream, source: ReadableStream) => void} */
function readFromWeb(duplex, source) {
  const reader = source.getReader();
  duplex._read = () =>
    void reader.read().then(
      ({ value, done }) => duplex.push(done ? null : value),
      () => {},
    );
}

/** @param {any[]} given */
function compose(...given) {
  if (given.length === 0) throw missingArgs('streams');
  if (given.length === 1) return duplexFrom(given[0]);
  const last = given.length - 1;
  const stages = given.map((stage, at) =>
    typeof stage === 'function' && (at === 0 || at === last) ? duplexFrom(stage) : stage,
  );
  stages.forEach((stage, at) => {
    if (!probe.isNodeStream(stage) && !probe.isWebStream(stage)) return;
    const lack =
      at < last && !canRead(stage) ? 'readable' : at > 0 && !canWrite(stage) && 'writable';
    if (lack) throw invalidArgValue(`streams[${at}]`, given[at], `must be ${lack}`);
  });

  const [head] = stages;
  const tail = pipeline(stages, (/** @type {unknown} */ error) => {
    if (facade.over(error) && !readable && !writable) facade.duplex.destroy();
  });
  const [writable, readable] = [canWrite(head), canRead(tail)];
  const facade = new Facade(head, tail, { readable, writable }, (error) => {
    if (probe.isNodeStream(tail)) probe.discard(tail, error);
  });
  const output = probe.isWebPair(tail) ? tail.readable : tail;
  if (writable) {
    if (probe.isNodeStream(head)) facade.writeTo(head);
    else writeToWeb(facade, probe.isWebPair(head) ? head.writable : head);
    finished(output, () => facade.wake('finish'));
  }
  if (readable && probe.isNodeStream(tail)) facade.readFrom(tail);
  else if (readable) readFromWeb(facade.duplex, output);
  return facade.duplex;
}

module.exports = { compose };
