// Which of Node's tests concern Gyre, and under which row of the table each counts.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const FOLDERS = ['parallel', 'es-module', 'module-hooks'];

/** The words that follow "test-" in the names of each row's tests. The first match counts. */
export const ROWS = {
  'the loop and timers':
    'timers next-tick microtask queue-microtask promise beforeexit unhandled handle-wrap',
  '`process`, `os`, `tty`': 'process os tty stdin stdout signal exception stdio kill',
  '`events`, `async_hooks`':
    'event events eventemitter async-local-storage async-hooks asyncresource',
  '`stream`': 'stream stream2 stream3 streams readable',
  '`fs`': 'fs file filehandle cwd',
  '`net`, `dns`': 'net socket pipe blocklist dns listen-fd',
  '`http`, `fetch`': 'http fetch client outgoing',
  '`tls`, `https`': 'tls https',
  '`crypto`': 'crypto webcrypto x509',
  '`buffer`, `string_decoder`': 'buffer blob btoa string-decoder',
  '`zlib`': 'zlib',
  '`url`, `querystring`, `path`': 'url whatwg-url querystring path urlpattern punycode',
  'the web globals':
    'whatwg webstream webstreams eventtarget domexception messageevent abort-controller abortsignal global intl datetime structuredClone',
  '`assert`, `util`, `console`': 'assert util mime console',
  '`readline`': 'readline',
  'modules and TypeScript':
    'module require esm cjs import typescript preload dotenv directory source-map wasm',
  '`perf_hooks`, `diagnostics_channel`': 'perf performance performanceobserver diagnostics',
  '`child_process`': 'child-process',
  '`worker_threads`': 'worker',
  '`vm`': 'vm',
  '`node:test`': 'runner',
};

const NOT_BUILT = 'cluster|dgram|domain|http2|inspector|repl|sqlite|trace_events|wasi';

/** A test that needs Node's or V8's internals, a program from Node's build, or a module that Gyre has not built. */
const OUT_OF_REACH = new RegExp(
  '^// Env:|^// Flags:(?!( --(no-warnings|pending-deprecation|enable-source-maps))+$)|internal/|' +
    `(require\\(|from |import\\()['"](node:)?(${NOT_BUILT}|_\\w+)['"/]|common/gc|opensslCli`,
  'm',
);

/** @param {string} name */
const rowOf = (name) =>
  Object.entries(ROWS).find(([, words]) =>
    words.split(' ').some((word) => new RegExp(`^test-${word}[-.]`).test(name)),
  )?.[0];

/**
 * @typedef {object} Test
 * @property {string} name its path under `test`
 * @property {string} row
 */

/**
 * @param {string} checkout the folder that holds Node's `test`
 * @returns {Test[]}
 */
export const selectTests = (checkout) =>
  FOLDERS.flatMap((folder) =>
    readdirSync(join(checkout, 'test', folder))
      .sort()
      .flatMap((file) => {
        const name = `${folder}/${file}`;
        const row = /\.m?js$/.test(file) ? rowOf(file) : undefined;
        const applies =
          row && !OUT_OF_REACH.test(readFileSync(join(checkout, 'test', name), 'utf8'));
        return applies ? [{ name, row }] : [];
      }),
  );
