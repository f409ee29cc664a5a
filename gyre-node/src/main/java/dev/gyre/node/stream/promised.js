'use strict';

const { 'end-of-stream': endOfStream, utils } = require('./core');

/** @param {unknown} value */
const isOptions = (value) =>
  typeof value === 'object' &&
  value !== null &&
  ![utils.isNodeStream, utils.isWebStream, utils.isIterable].some((is) => is(value));

/** @param {unknown[]} streams */
const pipeline = (...streams) =>
  new Promise((resolve, reject) => {
    const options = isOptions(streams.at(-1)) ? /** @type {object} */ (streams.pop()) : {};
    const { pipelineImpl } = require('readable-stream-pipeline').pipeline;
    pipelineImpl(streams, (error, value) => (error ? reject(error) : resolve(value)), options);
  });

module.exports = { finished: endOfStream.finished, pipeline };
