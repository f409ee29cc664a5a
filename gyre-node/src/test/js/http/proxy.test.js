'use strict';

const assert = require('assert');
const http = require('http');
const { text } = require('stream/consumers');
const { test } = require('../harness');
const { serving } = require('../net/helpers');

const withProxy = (body) =>
  serving(
    http.createServer((req, res) => res.end(`${req.url} ${req.headers['proxy-authorization']}`)),
    ({ host, port }) => body(`${host}:${port}`),
  );

/** Gives what the proxy saw. No name is ever looked up. */
const ask = (options) =>
  new Promise((resolve) => {
    const lookup = (host, query, done) => done(new Error('direct'));
    http
      .get({ host: 'shop.test', path: '/a?b', lookup, ...options }, (res) => resolve(text(res)))
      .on('error', (error) => resolve(error.message));
  });

test('an agent asks its proxy for the whole URL, with the credentials', () =>
  withProxy(async (proxy) => {
    const agent = new http.Agent({ proxyEnv: { HTTP_PROXY: `http://u%40:p@${proxy}` } });
    assert.strictEqual(
      await ask({ agent, port: 81 }),
      `http://shop.test:81/a?b Basic ${btoa('u@:p')}`,
    );
  }));

test('NO_PROXY exempts names, domains and ports', () =>
  withProxy(async (proxy) => {
    const through = (NO_PROXY) =>
      ask({ agent: new http.Agent({ proxyEnv: { HTTP_PROXY: `http://${proxy}`, NO_PROXY } }) });
    for (const rule of ['*', 'a, SHOP.test', '.test', '*.test', 'shop.test:80']) {
      assert.strictEqual(await through(rule), 'direct', rule);
    }
    for (const rule of ['test', '.est', '*.shop.test', 'shop.test:81']) {
      assert.strictEqual(await through(rule), 'http://shop.test/a?b undefined', rule);
    }
  }));

test('the global proxy holds until it is undone', () =>
  withProxy(async (proxy) => {
    const undo = http.setGlobalProxyFromEnv({ http_proxy: `http://${proxy}` });
    assert.strictEqual(await ask(), 'http://shop.test/a?b undefined');
    undo();
    assert.strictEqual(await ask(), 'direct');
  }));
