'use strict';
// Resource timing: an entry for each fetch.

const { defineInterface, showFields } = require('../web/interface');
const { INTERNAL, PerformanceEntry } = require('./entries');
const buffer = require('./resource-buffer');
const timeline = require('./timeline');

/**
 * The Fetch standard's record of when things happened.
 * @typedef {Record<string, number> & { finalConnectionTimingInfo?: Record<string, number> }} Timing
 */

const FIELDS = `initiatorType nextHopProtocol workerStart redirectStart redirectEnd fetchStart \
domainLookupStart domainLookupEnd connectStart connectEnd secureConnectionStart requestStart \
responseStart responseEnd transferSize encodedBodySize decodedBodySize deliveryType responseStatus`;
/** What the standard counts for the headers, whose true size it hides. */
const HEADERS_SIZE = 300;

class PerformanceResourceTiming extends PerformanceEntry {}

for (const name of FIELDS.split(' ')) {
  Object.defineProperty(PerformanceResourceTiming.prototype, name, {
    configurable: true,
    get() {
      return this.toJSON()[name];
    },
  });
}
defineInterface(PerformanceResourceTiming);
showFields(PerformanceResourceTiming, (entry) => entry.toJSON());

/**
 * @param {Timing} timing
 * @param {string} name
 * @param {string} initiatorType
 * @param {unknown} global
 * @param {string} cacheMode
 * @param {unknown} body
 * @param {number} responseStatus
 */
function markResourceTiming(
  timing,
  name,
  initiatorType,
  global,
  cacheMode,
  body,
  responseStatus,
  deliveryType = '',
) {
  const { startTime, endTime, encodedBodySize, finalConnectionTimingInfo: connection } = timing;
  const facts = {
    name,
    entryType: 'resource',
    startTime,
    duration: endTime - startTime,
    initiatorType,
    nextHopProtocol: connection?.ALPNNegotiatedProtocol,
    workerStart: timing.finalServiceWorkerStartTime,
    redirectStart: timing.redirectStartTime,
    redirectEnd: timing.redirectEndTime,
    fetchStart: timing.postRedirectStartTime,
    domainLookupStart: connection?.domainLookupStartTime,
    domainLookupEnd: connection?.domainLookupEndTime,
    connectStart: connection?.connectionStartTime,
    connectEnd: connection?.connectionEndTime,
    secureConnectionStart: connection?.secureConnectionStartTime,
    requestStart: timing.finalNetworkRequestStartTime,
    responseStart: timing.finalNetworkResponseStartTime,
    responseEnd: endTime,
    transferSize: cacheMode === 'local' ? 0 : encodedBodySize + HEADERS_SIZE,
    encodedBodySize,
    decodedBodySize: timing.decodedBodySize,
    deliveryType,
    responseStatus,
  };
  const entry = new PerformanceResourceTiming(INTERNAL, facts);
  timeline.announce(entry);
  buffer.add(entry);
  return entry;
}

module.exports = { PerformanceResourceTiming, markResourceTiming };
