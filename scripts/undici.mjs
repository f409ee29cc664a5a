// Cuts undici into libraries that load one by one, so that a program pays for what it uses. A part
// exports a function for each of its public files, which evaluates that file and returns it.
import { dirname, relative, resolve } from 'node:path';

const LIB = resolve('node_modules/undici/lib');

/** The public files of each part. Any other file goes into the part that requires it. */
const PARTS = {
  'undici-messages': `core/constants core/errors core/symbols core/util encoding util/promise
    web/infra web/webidl web/fetch/body web/fetch/constants web/fetch/data-url web/fetch/formdata
    web/fetch/headers web/fetch/request web/fetch/response web/fetch/util`,
  'undici-fetch': `core/connect core/diagnostics dispatcher/agent dispatcher/client
    dispatcher/dispatcher dispatcher/dispatcher-base dispatcher/fixed-queue dispatcher/pool global
    web/fetch`,
  'undici-websocket': 'web/websocket/websocket',
  'undici-extras': 'api dispatcher/env-http-proxy-agent',
};

const LAZY = [
  'crypto',
  'http',
  'net',
  'perf_hooks',
  'querystring',
  'util',
  'worker_threads',
  'zlib',
];

const REPLACED = {
  ...Object.fromEntries(LAZY.map((name) => [`node:${name}`, 'fetch/support'])),
  'node:assert': 'fetch/assert',
  '../util/timers': 'fetch/timeouts',
  '../util/timers.js': 'fetch/timeouts',
  '../../util/runtime-features': 'fetch/support',
  '../../util/runtime-features.js': 'fetch/support',
};

/** @param {string} part */
const filesOf = (part) => PARTS[/** @type {keyof PARTS} */ (part)].split(/\s+/);

/**
 * @param {keyof PARTS} name
 * @param {Record<string, string>} [swaps] the Gyre module to use for a request
 * @param {Record<string, string>} [scope] the Gyre module whose export hides a global
 * @returns {import('./bundle.mjs').Library}
 */
export function undiciPart(name, swaps = {}, scope = {}) {
  /** @type {Record<string, string>} */
  const replace = { ...REPLACED, ...swaps };
  const members = filesOf(name).map((file) => `'${file}': () => require('./${file}')`);
  const hidden = Object.entries(scope).map(([key, id]) => `const{${key}}=require('../${id}');`);

  /** @param {import('esbuild').PluginBuild} bundler */
  function setup(bundler) {
    Object.assign(bundler.initialOptions, {
      banner: { js: `'use strict';${hidden.join('')}` },
      // With this, its User-Agent is "node".
      define: { __UNDICI_IS_NODE__: 'true' },
    });
    bundler.onResolve({ filter: /^undici-/ }, ({ path, kind }) =>
      kind === 'entry-point' ? { path, namespace: 'entry' } : { path, external: true },
    );
    bundler.onLoad({ filter: /./, namespace: 'entry' }, () => ({
      contents: `module.exports = { ${members} };`,
      resolveDir: LIB,
    }));
    bundler.onResolve({ filter: /^\./, namespace: 'file' }, ({ path, importer }) => {
      const file = relative(LIB, resolve(dirname(importer), path)).replace(
        /(\/index)?(\.js)?$/,
        '',
      );
      const part = Object.keys(PARTS).find((each) => filesOf(each).includes(file));
      if (path in replace || part === undefined || part === name) return null;
      return { path: file, namespace: 'elsewhere', pluginData: part };
    });
    bundler.onLoad({ filter: /./, namespace: 'elsewhere' }, ({ path, pluginData }) => ({
      contents: `module.exports = require('${pluginData}')['${path}']();`,
    }));
  }
  return { name, entry: name, replace, plugins: [{ name: 'undici-parts', setup }] };
}
