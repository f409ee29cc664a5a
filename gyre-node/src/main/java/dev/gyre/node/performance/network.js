'use strict';
// Entries of the types 'http' and 'net'. They are made from what those modules publish, and only
// while someone observes them.

const { channel } = require('../diagnostics/diagnostics_channel');
const { createEntry, now } = require('./entries');

/** @typedef {(entry: ReturnType<typeof createEntry>) => void} Announce */

/** @type {WeakMap<object, number>} */
const starts = new WeakMap();

/** @param {{ request: object }} message */
const begin = ({ request }) => void starts.set(request, now());

/**
 * Returns a function that says which types to make from then on.
 * @param {Announce} announce
 */
function watchNetwork(announce) {
  /** @type {(entryType: string, name: string, subject: object, detail: object) => void} */
  const end = (entryType, name, subject, detail) => {
    const startTime = starts.get(subject);
    if (startTime === undefined) return;
    announce(createEntry({ name, entryType, startTime, duration: now() - startTime, detail }));
  };

  /** @type {(res: import('node:http').IncomingMessage, headers: object) => object} */
  const answer = ({ statusCode, statusMessage }, headers) => ({
    statusCode,
    statusMessage,
    headers,
  });

  /** @type {Record<string, (message: any) => void>} */
  const listeners = {
    'http.server.request.start': begin,
    'http.client.request.created': begin,
    'http.server.response.finish'({ request, response }) {
      const req = { method: request.method, url: request.url, headers: request.headers };
      end('http', 'HttpRequest', request, { req, res: answer(response, response.getHeaders()) });
    },
    'http.client.response.finish'({ request, response }) {
      const { method, protocol, host, path } = request;
      const req = { method, url: `${protocol}//${host}${path}`, headers: request.getHeaders() };
      end('http', 'HttpClient', request, { req, res: answer(response, response.headers) });
    },
    'net.client.socket'({ socket }) {
      starts.set(socket, now());
      socket.prependOnceListener('connect', () => {
        const { remoteAddress: host, remotePort: port } = socket;
        if (port !== undefined) end('net', 'connect', socket, { host, port });
      });
    },
  };

  return (/** @type {string[]} */ types) => {
    for (const [name, listener] of Object.entries(listeners)) {
      channel(name).unsubscribe(listener);
      if (types.includes(name.split('.')[0])) channel(name).subscribe(listener);
    }
  };
}

module.exports = { watchNetwork };
