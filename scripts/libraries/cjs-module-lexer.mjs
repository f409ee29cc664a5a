/** @type {import('../bundle.mjs').Library} */
export default {
  name: 'cjs-module-lexer',
  entry: './node_modules/cjs-module-lexer/lexer.js',
};
