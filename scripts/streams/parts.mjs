// readable-stream is bundled in parts, so that a program parses only those that it uses. Each part
// exports its files by name, and loads each when it is first asked for.
import { readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { adapt } from './adapt.mjs';

const FOLDER = resolve('node_modules/readable-stream/lib/internal/streams');

/** @type {Record<string, string[]>} */
const PARTS = {
  'readable-stream': [
    ...['legacy', 'readable', 'writable', 'duplex', 'transform', 'passthrough'],
    ...['add-abort-signal', 'destroy', 'end-of-stream', 'state', 'utils'],
    '../../ours/primordials',
  ],
  'readable-stream-pipeline': ['pipeline'],
  'readable-stream-operators': ['operators', 'compose', 'duplexify'],
};

/** @param {string[]} files */
function indexOf(files) {
  const getters = files.map((file) => `get '${basename(file)}'() { return require('./${file}') }`);
  return `module.exports = { ${getters.join(', ')} }`;
}

/** @param {string} request */
const partWith = (request) =>
  Object.keys(PARTS).find((part) =>
    PARTS[part].some((file) => basename(file) === basename(request)),
  );

/**
 * @param {string} name
 * @returns {import('esbuild').Plugin}
 */
const splitAndAdapt = (name) => ({
  name: 'stream-part',
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ path, kind, namespace }) => {
      if (kind === 'entry-point') return { path, namespace: 'index' };
      if (namespace === 'link') return { path, external: true };
      const part = partWith(path);
      return part && part !== name ? { path: basename(path), namespace: 'link' } : undefined;
    });
    bundler.onLoad({ filter: /./, namespace: 'index' }, () => ({
      contents: indexOf(PARTS[name]),
      resolveDir: FOLDER,
    }));
    bundler.onLoad({ filter: /./, namespace: 'link' }, ({ path }) => ({
      contents: `module.exports = require('${partWith(path)}')['${path}']`,
    }));
    bundler.onLoad({ filter: /\.js$/ }, ({ path }) => ({
      contents: adapt(basename(path, '.js'), readFileSync(path, 'utf8')),
    }));
  },
});

/**
 * @param {string} name
 * @returns {import('../bundle.mjs').Library}
 */
export const streamPart = (name) => ({
  name,
  entry: name,
  plugins: [splitAndAdapt(name)],
  replace: {
    'string_decoder/': 'text/string_decoder',
    '../shims/process': 'process/process',
    '../validators': 'errors/validate',
    '../../ours/errors': 'stream/errors',
    '../../ours/util': 'stream/support',
  },
});
