/** @type {import('../bundle.mjs').Library} */
export default {
  name: 'tr46',
  entry: './node_modules/tr46/index.js',
  replace: { 'punycode/': 'npm/punycode' },
};
