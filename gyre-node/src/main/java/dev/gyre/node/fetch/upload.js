'use strict';
// undici's requests, as its fetch sees them. Before it sends one, it keeps a copy in case it must
// send it again, and the copy of a body holds every byte that is sent. That is of no use for a
// stream, which is never sent twice, and too dear for a large file.

const { Blob } = require('../buffer/blob');
const { FormData } = require('./messages');
const requests = require('undici-messages')['web/fetch/request']();

/** A redirect makes a body anew from its source. Only the status 421 needs the copy. */
const LARGEST_COPY = 2 ** 24;

/** @param {{ body: { source: unknown, length: number } | null }} request */
function cloneRequest(request) {
  const { body } = request;
  const mayBeHuge = body?.source instanceof Blob || body?.source instanceof FormData;
  if (body?.source !== null && !(mayBeHuge && Number(body?.length) > LARGEST_COPY)) {
    return requests.cloneRequest(request);
  }
  return Object.assign(requests.cloneRequest({ ...request, body: null }), { body });
}

module.exports = { ...requests, cloneRequest };
