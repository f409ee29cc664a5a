// Everyday uses of the built-ins. With no argument it lists them. With a name and some seconds it
// repeats that one, and tells its rate over the last quarter of them.
'use strict';
const { tell } = require('./talk');

/** @template T @param {number} length @param {(i: number) => T} make */
const list = (length, make) => Array.from({ length }, (_, i) => make(i));

/** @param {number} i */
const user = (i) => ({ id: i, name: `Zoë ${i}`, score: i / 8, roles: ['read', `team-${i % 7}`] });
const USERS = list(100, user);

/** @param {(i: number) => number} size @returns {() => number} the sum of a hundred calls */
const hundred = (size) => () => {
  let sum = 0;
  for (let i = 0; i < 100; i++) sum += size(i);
  return sum;
};

/** @type {Record<string, () => () => number | Promise<number>>} Each step gives the same number. */
const WORKLOADS = {
  'buffer-search'() {
    const lines = USERS.map(({ name }) => Buffer.from(`${name}\r\n`));
    return hundred((i) => {
      const joined = Buffer.concat([lines[i], lines[99 - i]]);
      return joined.toString('hex', 0, joined.indexOf('\r\n')).length + joined.compare(lines[i]);
    });
  },
  'text-codecs'() {
    const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
    const pieces = new (require('node:string_decoder').StringDecoder)();
    return hundred((i) => {
      const bytes = encoder.encode(USERS[i].name);
      return decoder.decode(bytes).length + pieces.write(bytes).length;
    });
  },
  querystring() {
    const { parse, stringify } = require('node:querystring');
    return hundred((i) => Object.keys(parse(stringify(USERS[i]))).length);
  },
  'search-params': () =>
    hundred((i) => {
      const url = new URL(`../users/${i}`, 'https://api.test/v1/teams/');
      url.searchParams.set('name', USERS[i].name);
      return url.href.length;
    }),
  'path-parts'() {
    const { join, dirname, basename, extname, parse } = require('node:path');
    return hundred((i) => {
      const file = join('/srv/app', 'public', `image-${i}.png`);
      return dirname(file).length + basename(file, extname(file)).length + parse(file).dir.length;
    });
  },
  format() {
    const { format } = require('node:util');
    return hundred((i) => format('%s scored %d:', USERS[i].name, i, USERS[i].roles).length);
  },
  'json-small': () => hundred((i) => JSON.parse(JSON.stringify(USERS[i])).id),
  hmac() {
    const { createHmac, randomUUID } = require('node:crypto');
    return hundred(() => createHmac('sha256', 'key').update(randomUUID()).digest('base64').length);
  },
  headers: () =>
    hundred((i) => {
      const headers = new Headers({ Accept: 'text/html', 'X-Id': `${i}` });
      headers.append('accept', 'text/plain');
      return [...headers].length;
    }),
  'event-target'() {
    const target = new EventTarget();
    target.addEventListener('change', (event) => event.preventDefault());
    return hundred(() => Number(!target.dispatchEvent(new Event('change', { cancelable: true }))));
  },
  'events-once'() {
    const { EventEmitter, once } = require('node:events');
    const emitter = new EventEmitter();
    return async () => {
      let sum = 0;
      for (let i = 0; i < 100; i++) {
        process.nextTick(() => emitter.emit('ready', i));
        sum += (await once(emitter, 'ready'))[0];
      }
      return sum;
    };
  },
  'stream-bytes'() {
    const { PassThrough } = require('node:stream');
    const chunk = Buffer.alloc(4096);
    return async () => {
      const source = new PassThrough();
      for (let i = 0; i < 100; i++) source.write(chunk);
      let size = 0;
      for await (const piece of source.end().pipe(new PassThrough())) size += piece.length;
      return size;
    };
  },
  'read-sync': () => hundred(() => require('node:fs').readFileSync(__filename, 'utf8').length),
  'read-folder': () =>
    hundred(() => require('node:fs').readdirSync(__dirname, { withFileTypes: true }).length),
  'clock-and-env': () =>
    hundred(() => {
      const isLate = process.hrtime.bigint() < 0n || performance.now() < 0;
      return Number(isLate || 'NO_SUCH_NAME' in process.env) + (process.env.PATH ?? '').length;
    }),
  'legacy-url'() {
    const { parse } = require('node:url');
    process.noDeprecation = true;
    return hundred((i) => parse(`https://api.test:8443/users/${i}?tab=roles`, true).href.length);
  },
  console() {
    const sink = new (require('node:stream').Writable)({ write: (chunk, _, done) => done() });
    const log = new console.Console(sink);
    return hundred((i) => (log.info('signed in', USERS[i]), 1));
  },
  'failed-checks'() {
    const { throws } = require('node:assert');
    return hundred((i) => (throws(() => JSON.parse(USERS[i].name), SyntaxError), 1));
  },
  'abort-any': () =>
    hundred((i) => {
      const [request, server] = [new AbortController(), new AbortController()];
      const either = AbortSignal.any([request.signal, server.signal]);
      request.abort(i);
      return either.reason;
    }),
  response: () => async () => {
    let sum = 0;
    for (let i = 0; i < 20; i++) sum += (await Response.json(USERS[i]).text()).length;
    return sum;
  },
  'http-client'() {
    const { createServer, get } = require('node:http');
    const server = createServer((request, response) => response.end(request.url));
    const listening = require('node:events').once(
      server.listen(0, '127.0.0.1').unref(),
      'listening',
    );
    return async () => {
      await listening;
      const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
      return new Promise((resolve) =>
        get(`http://127.0.0.1:${port}/users`, (response) =>
          response.resume().on('end', () => resolve(response.statusCode ?? 0)),
        ),
      );
    };
  },
  locales: () => () => {
    const sorted = USERS.toSorted((a, b) => b.name.localeCompare(a.name));
    return sorted.reduce((sum, { score }) => sum + score.toLocaleString('de').length, 0);
  },
  'missing-files': () =>
    hundred((i) => {
      try {
        return require('node:fs').statSync(`${__dirname}/none-${i}`).size;
      } catch {
        return 1;
      }
    }),
  dates: () => hundred((i) => new Date(new Date(1.7e12 + i * 1e9).toISOString()).getUTCMonth()),
};

/** @param {string} name @param {number} seconds */
async function measure(name, seconds) {
  const step = WORKLOADS[name]();
  const first = await step();
  /** @param {number} millis */
  const rateOver = async (millis) => {
    const began = performance.now();
    let steps = 0;
    do {
      if ((await step()) !== first) throw new Error(`${name} gave another result`);
      steps++;
    } while (performance.now() - began < millis);
    return (1000 * steps) / (performance.now() - began);
  };
  await rateOver(seconds * 750);
  tell({ name, perSecond: await rateOver(seconds * 250) });
}

const [name, seconds = '8'] = process.argv.slice(2);
if (name === undefined) console.log(Object.keys(WORKLOADS).join('\n'));
else void measure(name, Number(seconds));
