// Which of Node's tests concern Gyre, and under which row of the table each counts.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The words that follow "test-" in the names of each row's tests. The first match counts. */
export const ROWS = {
  'the loop and timers': 'timers next-tick microtask queue-microtask promise beforeexit',
  '`process`, `os`, `tty`': 'process os tty stdin stdout signal exception',
  '`events`, `async_hooks`': 'event events eventemitter async-local-storage',
  '`stream`': 'stream stream2 stream3 streams readable',
  '`fs`': 'fs file filehandle',
  '`net`, `dns`': 'net socket pipe blocklist dns',
  '`http`': 'http',
  '`buffer`, `string_decoder`': 'buffer blob btoa string-decoder',
  '`zlib`': 'zlib',
  '`url`, `querystring`, `path`': 'url whatwg-url querystring path',
  'the web globals': 'whatwg webstream webstreams eventtarget domexception messageevent',
  '`assert`, `util`, `console`': 'assert util mime console',
  '`readline`': 'readline',
  '`module`': 'module require',
  '`perf_hooks`, `diagnostics_channel`': 'perf performance performanceobserver diagnostics',
};

const NOT_BUILT =
  'child_process|cluster|dgram|domain|http2|https|inspector|repl|test|tls|v8|vm|worker_threads';

/** A test that needs a flag, Node's internals, or a module that Gyre has not built. */
const OUT_OF_REACH = new RegExp(
  `^// (Flags|Env):|internal/|(require\\(|from |import\\()['"](node:)?(${NOT_BUILT}|_\\w+)['"/]|` +
    'spawnPromisified|common/(child_process|gc)|hasCrypto',
  'm',
);

/** @param {string} name */
const rowOf = (name) =>
  Object.entries(ROWS).find(([, words]) =>
    words.split(' ').some((word) => new RegExp(`^test-${word}[-.]`).test(name)),
  )?.[0];

/** @typedef {{ name: string, row: string }} Test */

/**
 * @param {string} checkout the folder that holds Node's `test`
 * @returns {Test[]}
 */
export function selectTests(checkout) {
  const folder = join(checkout, 'test/parallel');
  return readdirSync(folder)
    .sort()
    .flatMap((name) => {
      const row = /\.m?js$/.test(name) ? rowOf(name) : undefined;
      const applies = row && !OUT_OF_REACH.test(readFileSync(join(folder, name), 'utf8'));
      return applies ? [{ name, row }] : [];
    });
}
