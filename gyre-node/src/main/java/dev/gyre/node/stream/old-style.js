'use strict';
// Streams from before Readable, which only emit 'data' and may have pause() and resume().

const { fail } = require('./life');
const { listenFirstForErrors } = require('./pipe');

/** @type {(source: AnyStream, target: AnyStream, options?: StreamOptions) => AnyStream} */
function pipe(source, target, options) {
  /** @type {[AnyStream, string, AnyFunction][]} */
  const joints = [];
  /** @type {(emitter: AnyStream, name: string, listener: AnyFunction) => void} */
  const join = (emitter, name, listener) => {
    joints.push([emitter, name, listener]);
    if (name === 'error') listenFirstForErrors(emitter, listener);
    else emitter.on(name, listener);
  };
  const part = () => joints.forEach(([emitter, name, each]) => emitter.removeListener(name, each));

  join(source, 'data', (chunk) => {
    if (target.writable && target.write(chunk) === false) source.pause?.();
  });
  join(target, 'drain', () => void (source.readable && source.resume?.()));
  if (!target._isStdio && options?.end !== false) {
    let endings = 0;
    join(source, 'end', () => void (endings++ === 0 && target.end()));
    join(source, 'close', () => void (endings++ === 0 && target.destroy?.()));
  }
  for (const emitter of [source, target]) {
    join(emitter, 'error', (error) => {
      part();
      if (emitter.listenerCount?.('error') === 0) emitter.emit('error', error);
    });
  }
  join(source, 'end', part);
  join(source, 'close', part);
  join(target, 'close', part);
  target.emit('pipe', source);
  return target;
}

/** @type {(readable: AnyStream, source: AnyStream) => AnyStream} */
function wrap(readable, source) {
  let isHeld = false;
  source.on('data', (/** @type {unknown} */ chunk) => {
    if (readable.push(chunk) || !source.pause) return;
    isHeld = true;
    source.pause();
  });
  source.on('end', () => void readable.push(null));
  source.on('error', (/** @type {unknown} */ error) => fail(readable, error));
  for (const name of ['close', 'destroy']) source.on(name, () => void readable.destroy());
  readable._read = () => {
    if (!isHeld || !source.resume) return;
    isHeld = false;
    source.resume();
  };
  for (const [name, member] of Object.entries(source)) {
    if (readable[name] === undefined && typeof member === 'function')
      readable[name] = member.bind(source);
  }
  return readable;
}

module.exports = { pipe, wrap };
