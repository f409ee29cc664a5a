// Only the parser is taken. Gyre's URL classes add Node's errors, and so need no Web IDL wrappers.
const SUPPORT = 'url/support';

/** @type {import('../bundle.mjs').Library} */
export default {
  name: 'whatwg-url',
  entry: './node_modules/whatwg-url/lib/url-state-machine.js',
  replace: {
    './encoding': SUPPORT,
    '@exodus/bytes/encoding.js': SUPPORT,
    '@exodus/bytes/whatwg.js': SUPPORT,
    tr46: SUPPORT,
  },
};
