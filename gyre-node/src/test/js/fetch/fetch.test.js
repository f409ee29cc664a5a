'use strict';

const assert = require('node:assert');
const { createHash } = require('node:crypto');
const { once } = require('node:events');
const http = require('node:http');
const { text } = require('node:stream/consumers');
const zlib = require('node:zlib');
const { test } = require('../harness');
const { reply, serve } = require('./servers');

const DISPATCHER = Symbol.for('undici.globalDispatcher.1');
const turn = () => new Promise(setImmediate);
const failure = (message, code) => (error) => {
  assert.deepStrictEqual(
    [error.name, error.message, error.cause?.code],
    ['TypeError', message, code],
  );
  return true;
};
const echo = (req, res) => req.pipe(res);

test("a request has Node's headers", () =>
  serve(
    (req, res) => res.end(JSON.stringify(req.headers)),
    async (url) => {
      assert.deepStrictEqual(await (await fetch(url, { method: 'POST', body: 'é' })).json(), {
        host: url.slice('http://'.length),
        connection: 'keep-alive',
        'content-type': 'text/plain;charset=UTF-8',
        accept: '*/*',
        'accept-language': '*',
        'sec-fetch-mode': 'cors',
        'user-agent': 'node',
        'accept-encoding': 'gzip, deflate',
        'content-length': '2',
      });
    },
  ));

test('an idle connection is used again, and does not keep the program alive', () =>
  serve(echo, async (url, sockets) => {
    for (const body of ['a', 'b', 'c']) {
      assert.strictEqual(await (await fetch(url, { method: 'PUT', body })).text(), body);
      await turn();
    }
    assert.strictEqual(sockets.length, 1);
    sockets[0].unref();
    const alive = process.getActiveResourcesInfo();
    assert.deepStrictEqual(
      alive.filter((name) => /TCPSocket|Timeout/.test(name)),
      [],
    );
  }));

test('a response is the same wherever its bytes are split', async () => {
  const bytes =
    'HTTP/1.1 103 Early\r\nLink: x\r\n\r\n' +
    'HTTP/1.1 200 \r\nEmpty:\r\nSet-Cookie: \t a=1 b\r\nSet-Cookie:c:d\xe9\r\n' +
    'Transfer-Encoding: chunked\r\n\r\n3;x=y\r\na\r\n\r\n1\r\nb\r\n0\r\nSum: 7\r\n\r\n';
  for (const pieces of [[bytes], [...bytes]]) {
    await reply(pieces, async (origin) => {
      await fetch('data:,');
      const got = await globalThis[DISPATCHER].request({ origin, path: '/', method: 'GET' });
      assert.deepStrictEqual(
        [got.statusCode, await got.body.text(), { ...got.headers }, { ...got.trailers }],
        [
          200,
          'a\r\nb',
          { empty: '', 'set-cookie': ['a=1 b', 'c:d\xe9'], 'transfer-encoding': 'chunked' },
          { sum: '7' },
        ],
      );
    });
  }
});

test('a body may be absent, or last until the connection ends', async () => {
  await reply(['HTTP/1.0 200 Quite fine\r\n\r\na', 'b'], async (url) => {
    const response = await fetch(url);
    assert.deepStrictEqual([response.statusText, await response.text()], ['Quite fine', 'ab']);
  });
  await reply(['HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\n'], async (url) => {
    assert.strictEqual((await fetch(url, { method: 'HEAD' })).body, null);
  });
  await reply(['HTTP/1.1 204 None\r\n\r\n'], async (url) => {
    assert.strictEqual(await (await fetch(url)).text(), '');
  });
});

test('a failure has its cause', async () => {
  const closed = await serve(echo, (url) => url);
  await assert.rejects(fetch(closed), failure('fetch failed', 'ECONNREFUSED'));
  for (const [bytes, code] of [
    ['', 'UND_ERR_SOCKET'],
    [`HTTP/1.1 200 OK\r\nA: ${'a'.repeat(20_000)}\r\n\r\n`, 'UND_ERR_HEADERS_OVERFLOW'],
  ]) {
    await reply([bytes], (url) => assert.rejects(fetch(url), failure('fetch failed', code)));
  }
  await reply(['nonsense\r\n\r\n'], (url) =>
    assert.rejects(fetch(url), ({ cause }) => /match the HTTP.*Expected HTTP/.test(cause.message)),
  );
});

test('a body that is cut off fails', async () => {
  for (const [headers, code] of [
    ['Content-Length: 9\r\n\r\n', 'UND_ERR_SOCKET'],
    ['Transfer-Encoding: chunked\r\n\r\n9\r\n', 'UND_ERR_SOCKET'],
    ['Connection: close\r\nContent-Length: 9\r\n\r\n', 'UND_ERR_RES_CONTENT_LENGTH_MISMATCH'],
  ]) {
    await reply([`HTTP/1.1 200 OK\r\n${headers}abc`], async (url) => {
      await assert.rejects((await fetch(url)).text(), failure('terminated', code));
    });
  }
});

test('a redirect repeats a body that can be repeated', () =>
  serve(
    (req, res) => (req.url === '/' ? res.writeHead(307, { location: '/b' }).end() : echo(req, res)),
    async (url) => {
      const response = await fetch(url, { method: 'POST', body: 'again' });
      assert.deepStrictEqual([response.url, await response.text()], [`${url}/b`, 'again']);
      const once = { method: 'POST', body: new Blob(['a']).stream(), duplex: 'half' };
      await assert.rejects(fetch(url, once), { message: 'fetch failed' });
    },
  ));

test('an abort rejects with its reason, and closes the connection', () =>
  serve(undefined, async (url, sockets, server) => {
    const controller = new AbortController();
    const pending = fetch(url, { signal: controller.signal });
    const [, res] = await once(server, 'request');
    const reason = new Error('enough');
    controller.abort(reason);
    await assert.rejects(pending, (error) => error === reason);
    await once(res, 'close');
  }));

test('bodies stream both ways at once', () =>
  serve(echo, async (url) => {
    const { readable, writable } = new TextEncoderStream();
    const writer = writable.getWriter();
    writer.write('a');
    const response = await fetch(url, { method: 'POST', body: readable, duplex: 'half' });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    assert.strictEqual((await reader.read()).value, 'a');
    writer.write('b');
    assert.strictEqual((await reader.read()).value, 'b');
    writer.close();
    assert.strictEqual((await reader.read()).done, true);
  }));

test('a body that nobody reads holds the server back, and loses nothing', () => {
  const chunk = Buffer.alloc(2 ** 20, 'x');
  const count = 24;
  let written = 0;
  return serve(
    async (req, res) => {
      for (; written < count; written++) if (!res.write(chunk)) await once(res, 'drain');
      res.end();
    },
    async (url) => {
      const response = await fetch(url);
      for (let i = 0; i < 300; i++) await turn();
      assert.ok(written < count);
      let length = 0;
      for await (const part of response.body) length += part.length;
      assert.strictEqual(length, count * chunk.length);
    },
  );
});

test('content is decoded', async () => {
  const plain = 'squeeze '.repeat(5000);
  for (const [coding, bytes] of [
    ['gzip', zlib.gzipSync(plain)],
    ['deflate', zlib.deflateRawSync(plain)],
    ['br', zlib.brotliCompressSync(plain)],
    ['zstd', zlib.zstdCompressSync(plain)],
    ['deflate, gzip', zlib.gzipSync(zlib.deflateSync(plain))],
  ]) {
    await serve(
      (req, res) => res.setHeader('content-encoding', coding).end(bytes),
      async (url) => assert.strictEqual(await (await fetch(url)).text(), plain),
    );
  }
});

test('integrity is checked', () =>
  serve(echo, async (url) => {
    const integrity = `sha256-${createHash('sha256').update('a').digest('base64')}`;
    await fetch(url, { method: 'POST', body: 'a', integrity });
    await assert.rejects(fetch(url, { method: 'POST', body: 'b', integrity }), TypeError);
  }));

test('a dispatcher may be given, or made the global one', async () => {
  const dispatcher = {
    dispatch({ path }, handler) {
      handler.onConnect(() => {});
      handler.onHeaders(201, [], () => {}, 'Made');
      handler.onData(Buffer.from(path));
      handler.onComplete([]);
    },
  };
  assert.strictEqual(await (await fetch('http://a.test/x', { dispatcher })).text(), '/x');
  const usual = globalThis[DISPATCHER];
  globalThis[DISPATCHER] = dispatcher;
  const pending = fetch('http://a.test/y');
  globalThis[DISPATCHER] = usual;
  assert.strictEqual(await (await pending).text(), '/y');
});

test('a server that never answers times out', () =>
  serve(undefined, async (url) => {
    const dispatcher = new globalThis[DISPATCHER].constructor({ headersTimeout: 1 });
    await assert.rejects(
      fetch(url, { dispatcher }),
      failure('fetch failed', 'UND_ERR_HEADERS_TIMEOUT'),
    );
  }));

test('the global proxy carries a fetch', () =>
  serve(undefined, async (url, sockets, proxy) => {
    proxy.on('connect', async (req, socket) => {
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      await once(socket, 'data');
      socket.end(`HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n${req.url}`);
    });
    const undo = http.setGlobalProxyFromEnv({ http_proxy: url });
    const pending = fetch(`${url}/far`);
    undo();
    assert.strictEqual(await text((await pending).body), url.slice('http://'.length));
  }));

test('a fetch leaves a resource timing', () =>
  serve(echo, async (url) => {
    await (await fetch(url, { method: 'POST', body: 'abc' })).text();
    await turn();
    const [entry] = performance.getEntriesByName(`${url}/`, 'resource');
    assert.ok(entry instanceof PerformanceResourceTiming);
    assert.deepStrictEqual([entry.initiatorType, entry.decodedBodySize], ['fetch', 3]);
  }));
