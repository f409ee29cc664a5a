/** @type {import('../bundle.mjs').Library} */
export default {
  name: 'web-streams-polyfill',
  entry: './node_modules/web-streams-polyfill/dist/ponyfill.mjs',
  // The library's errors have no codes.
  replace: { 'stream-errors': 'stream/web-errors' },
  inject: ['./scripts/stream-errors.mjs'],
};
