'use strict';

const assert = require('assert');
const { once } = require('events');
const http = require('http');
const net = require('net');
const { Duplex } = require('stream');
const { text } = require('stream/consumers');
const { test } = require('../harness');
const { exchange, logged, serving } = require('../net/helpers');

const head = (line, ...headers) => [`${line} HTTP/1.1`, 'Host: a', ...headers, '', ''].join('\r\n');
const last = (line, ...headers) => head(line, ...headers, 'Connection: close');

function undated(handler) {
  return http.createServer((req, res) => {
    res.sendDate = false;
    handler(req, res);
  });
}

const answer = (handler, input) => serving(undated(handler), (address) => exchange(address, input));

test('pipelined responses leave in the order of their requests', async () => {
  const reply = await answer(
    (req, res) => (req.url === '/slow' ? setImmediate(() => res.end('é')) : res.end('2')),
    head('GET /slow') + last('GET /fast'),
  );
  assert.strictEqual(
    reply,
    'HTTP/1.1 200 OK\r\nConnection: keep-alive\r\nKeep-Alive: timeout=5\r\nContent-Length: 2\r\n\r\nÃ©' +
      'HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: 1\r\n\r\n2',
  );
});

test('chunked bodies and trailers go both ways', async () => {
  const reply = await answer(
    async (req, res) => {
      res.write(Buffer.from(await text(req)));
      res.write('');
      res.addTrailers({ Sum: req.trailers.sum });
      res.end('21', 'hex');
    },
    `${last('POST /', 'Transfer-Encoding: chunked')}1\r\na\r\n2\r\nbc\r\n0\r\nSum: 3\r\n\r\n`,
  );
  assert.ok(reply.endsWith('chunked\r\n\r\n3\r\nabc\r\n1\r\n!\r\n0\r\nSum: 3\r\n\r\n'), reply);
});

test('HEAD and 204 get no body, and HTTP/1.0 no chunks', async () => {
  const handler = (req, res) => res.writeHead(req.url === '/none' ? 204 : 200).end('body');
  const bare = (status) => `HTTP/1.1 ${status}\r\nConnection: close\r\n\r\n`;
  assert.strictEqual(await answer(handler, last('HEAD /')), bare('200 OK'));
  assert.strictEqual(await answer(handler, last('GET /none')), bare('204 No Content'));
  assert.strictEqual(await answer(handler, 'GET / HTTP/1.0\r\n\r\n'), `${bare('200 OK')}body`);
});

test('repeated request headers are joined, listed or dropped, by name', async () => {
  const lines = ['A', 'Cookie', 'Set-Cookie', 'ETag'].flatMap((name) => [
    `${name}: 1`,
    `${name}: 2`,
  ]);
  const reply = await answer(
    (req, res) => res.end(JSON.stringify(req.headers)),
    last('GET /', ...lines),
  );
  assert.match(reply, /"a":"1, 2","cookie":"1; 2","set-cookie":\["1","2"\],"etag":"1"/);
});

test('bad requests get their answers, and the server goes on', () =>
  serving(
    undated((req, res) => req.resume().on('end', () => res.end())),
    async (address) => {
      const chunked = head('POST /', 'Transfer-Encoding: chunked');
      for (const [input, status] of [
        ['\x16\x03\x01', 400],
        ['GET / HTTP/1.1\r\n\r\n', 400],
        [head('POST /', 'Content-Length: 1', 'Transfer-Encoding: chunked'), 400],
        [`${chunked}zz\r\n`, 400],
        [`${chunked}1;${'a'.repeat(17_000)}`, 413],
        [last('GET /', 'Expect: a miracle'), 417],
        [head('GET /', `A: ${'b'.repeat(17_000)}`), 431],
        [last('GET /'), 200],
      ]) {
        assert.strictEqual(
          (await exchange(address, input)).slice(9, 12),
          `${status}`,
          input.slice(0, 80),
        );
      }
    },
  ));

test('CR and LF are refused wherever they could split a head', () => {
  const res = new http.ServerResponse({ method: 'GET' });
  const code = 'ERR_INVALID_CHAR';
  for (const value of ['a\r\nb: c', 'a\nb', 'a\rb', '\u010a']) {
    assert.throws(() => res.setHeader('a', value), { code });
    assert.throws(() => res.appendHeader('a', ['fine', value]), { code });
    assert.throws(() => res.writeHead(200, 'OK', { a: value }), { code });
    assert.throws(() => res.writeHead(200, value), { code });
    assert.throws(() => res.addTrailers({ a: value }), { code });
    assert.throws(() => res.setHeader(value, 'a'), { code: 'ERR_INVALID_HTTP_TOKEN' });
  }
});

test('a client that goes away aborts its request', () => {
  const server = http.createServer();
  return serving(server, async (address) => {
    const socket = net.connect(address);
    socket.write(`${head('POST /', 'Content-Length: 9')}part`);
    const [req, res] = await once(server, 'request');
    const log = [];
    res.on('close', () => log.push('res close'));
    socket.destroy();
    await logged(req, ['aborted', 'error', 'close'], log);
    assert.deepStrictEqual(log, ['aborted', 'res close', 'error ECONNRESET', 'close']);
  });
});

test('an upgrade hands over the socket and what followed the head', () => {
  const server = http.createServer().on('upgrade', (req, socket, rest) => socket.end(rest));
  const input = `${head('GET /', 'Connection: Upgrade', 'Upgrade: echo')}not http`;
  return serving(server, async (address) =>
    assert.strictEqual(await exchange(address, input), 'not http'),
  );
});

test('it serves any Duplex', async () => {
  const reply = await new Promise((resolve) => {
    const stream = new Duplex({ read() {}, write: (chunk) => resolve(`${chunk}`) });
    undated((req, res) => res.end(req.url)).emit('connection', stream);
    stream.push('GET /in');
    stream.push('/memory HTTP/1.0\r\n\r\n');
  });
  assert.ok(reply.endsWith('\r\n\r\n/in/memory'), reply);
});

test('a connection lets go of a request that was answered before its body came', async () => {
  const { promise, resolve } = Promise.withResolvers();
  await answer(
    (req, res) => {
      const { parser } = req.socket;
      res.end();
      req.on('end', () => process.nextTick(() => resolve(parser.incoming)));
    },
    `${last('POST /', 'Content-Length: 1')}a`,
  );
  assert.strictEqual(await promise, null);
});
