'use strict';

const assert = require('node:assert');
const { once } = require('node:events');
const http = require('node:http');
const { Writable } = require('node:stream');
const { serve } = require('../fetch/servers');
const { test } = require('../harness');

test('a mock socket gets the data apart from its framing', async () => {
  const writes = [];
  const write = (chunk, encoding, done) => done(void writes.push(`${chunk}`));
  const res = new http.ServerResponse({ method: 'GET', httpVersionMajor: 1, httpVersionMinor: 1 });
  res.assignSocket(new Writable({ write }));
  await once(res.writeHead(200).end('abc'), 'finish');
  assert.deepStrictEqual(writes.slice(1), ['\r\n', 'abc', '\r\n', '0\r\n\r\n']);
});

test('an observer hears of connections and requests', () =>
  serve(
    (req, res) => res.writeHead(201).end(),
    async (url) => {
      const entries = [];
      const observer = new PerformanceObserver((list) => entries.push(...list.getEntries()));
      observer.observe({ entryTypes: ['http', 'net'] });
      const [res] = await once(http.get(`${url}/a`, { agent: false }), 'response');
      await once(res.resume(), 'close');
      entries.push(...observer.takeRecords());
      observer.disconnect();
      const seen = entries.map(({ name, detail }) => [name, detail.host ?? detail.res.statusCode]);
      assert.deepStrictEqual(seen.sort(), [
        ['HttpClient', 201],
        ['HttpRequest', 201],
        ['connect', '127.0.0.1'],
      ]);
    },
  ));
