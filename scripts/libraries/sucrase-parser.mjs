// Only the parser is taken. Sucrase's own output moves columns, so Gyre blanks the types itself.
const PARSER = './node_modules/sucrase/dist/esm/parser';

/** @type {import('../bundle.mjs').Library} */
export default {
  name: 'sucrase-parser',
  entry: 'sucrase-parser',
  plugins: [
    {
      name: 'parser-and-token-types',
      setup(bundler) {
        bundler.onResolve({ filter: /^sucrase-parser$/ }, ({ path }) => ({
          path,
          namespace: 'entry',
        }));
        bundler.onLoad({ filter: /./, namespace: 'entry' }, () => ({
          contents: `export { parse } from '${PARSER}/index.js';
            export { isDeclaration } from '${PARSER}/tokenizer/index.js';
            export { TokenType } from '${PARSER}/tokenizer/types.js';`,
          resolveDir: '.',
        }));
      },
    },
  ],
};
