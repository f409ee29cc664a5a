/** @type {import('../bundle.mjs').Library} */
export default {
  name: 'node-inspect-extracted',
  entry: './node_modules/node-inspect-extracted/dist/inspect.js',
};
