'use strict';
// undici's requests, as its fetch sees them. Before it sends one, it keeps a copy in case it must
// send it again, and the copy of a stream would hold every byte. A stream is never sent twice.

const requests = require('undici-messages')['web/fetch/request']();

/** @param {{ body: { source: unknown } | null }} request */
function cloneRequest(request) {
  const { body } = request;
  if (body?.source !== null) return requests.cloneRequest(request);
  return Object.assign(requests.cloneRequest({ ...request, body: null }), { body });
}

module.exports = { ...requests, cloneRequest };
