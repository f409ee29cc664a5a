/** @type {import('../bundle.mjs').Library} */
export default {
  name: 'web-streams-polyfill',
  entry: './node_modules/web-streams-polyfill/dist/ponyfill.mjs',
};
