'use strict';

const { streams, write } = require('./output');

/** @param {1 | 2} fd */
function createStream(fd) {
  const { Writable } = require('readable-stream');
  const stream = new Writable({
    write: (chunk, encoding, done) => done(write(fd, chunk)),
  });
  streams[fd] = stream;
  return Object.assign(stream, { fd, _isStdio: true });
}

module.exports = { createStream };
