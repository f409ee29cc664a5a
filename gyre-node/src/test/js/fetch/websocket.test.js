'use strict';

const assert = require('node:assert');
const { createHash } = require('node:crypto');
const { once } = require('node:events');
const { test } = require('../harness');
const { serve } = require('./servers');

const GUID = '258EAFA5-E914-47DA-95CA-C5AB0DC85B11';
const CLOSE = 8;

/** Accepts, greets in the same packet, and sends each short frame back unmasked. */
function echo(req, socket) {
  const accept = createHash('sha1').update(req.headers['sec-websocket-key'] + GUID);
  socket.write(
    'HTTP/1.1 101 Switching\r\nConnection: upgrade\r\nUpgrade: websocket\r\n' +
      `Sec-WebSocket-Protocol: b\r\nSec-WebSocket-Accept: ${accept.digest('base64')}\r\n\r\n` +
      '\x81\x02hi',
    'latin1',
  );
  let held = Buffer.alloc(0);
  socket.on('data', (chunk) => {
    held = Buffer.concat([held, chunk]);
    const length = held[1] & 0x7f;
    if (held.length < 6 + length) return;
    const payload = held.subarray(6, 6 + length).map((byte, i) => byte ^ held[2 + (i % 4)]);
    socket.write(Buffer.from([held[0], length, ...payload]));
    if ((held[0] & 0xf) === CLOSE) socket.end();
    held = held.subarray(6 + length);
  });
}

test('messages go both ways, and a close is clean', () =>
  serve(undefined, async (url, sockets, server) => {
    server.on('upgrade', echo);
    const socket = new WebSocket(url, ['a', 'b']);
    socket.binaryType = 'arraybuffer';
    const [greeting] = await once(socket, 'message');
    assert.ok(greeting instanceof MessageEvent);
    assert.deepStrictEqual([greeting.data, socket.protocol], ['hi', 'b']);
    socket.send(new Uint8Array([1, 2]));
    const [{ data }] = await once(socket, 'message');
    assert.deepStrictEqual([...new Uint8Array(data)], [1, 2]);
    socket.close(4000, 'done');
    const [closed] = await once(socket, 'close');
    assert.ok(closed instanceof CloseEvent);
    assert.deepStrictEqual([closed.code, closed.reason, closed.wasClean], [4000, 'done', true]);
  }));

test('a refusal is an error, and then a close', () =>
  serve(
    (req, res) => res.writeHead(403).end(),
    async (url) => {
      const socket = new WebSocket(url);
      const seen = [];
      socket.onerror = (event) => seen.push(event.constructor.name, event.error.name);
      const { code } = await new Promise((resolve) => (socket.onclose = resolve));
      assert.deepStrictEqual([...seen, code], ['ErrorEvent', 'TypeError', 1006]);
    },
  ));
