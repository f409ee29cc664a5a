/** @type {import('../bundle.mjs').Library} */
export default {
  name: 'readable-stream',
  entry: './node_modules/readable-stream/lib/stream.js',
  replace: { 'process/': 'process', 'string_decoder/': 'string_decoder' },
};
