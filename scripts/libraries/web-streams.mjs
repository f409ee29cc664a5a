import { readFileSync } from 'node:fs';

/**
 * Has the library make its errors in stream/web-errors.js, which gives them codes.
 * @param {string} source
 */
function withCodedErrors(source) {
  const edited = source.replace(/(?:\bnew )?\b((?:Type|Range)Error)\(/g, 'streamError($1,');
  if (edited === source) throw new Error('web-streams-polyfill has changed: it makes no errors');
  return `import { streamError } from 'stream-errors';${edited}`;
}

/** @type {import('../bundle.mjs').Library} */
export default {
  name: 'web-streams-polyfill',
  entry: './node_modules/web-streams-polyfill/dist/ponyfill.mjs',
  replace: { 'stream-errors': 'stream/web-errors' },
  plugins: [
    {
      name: 'coded-errors',
      setup(bundler) {
        bundler.onLoad({ filter: /ponyfill\.mjs$/ }, ({ path }) => ({
          contents: withCodedErrors(readFileSync(path, 'utf8')),
        }));
      },
    },
  ],
};
