// The package's own entry would also set the global.
/** @type {import('../bundle.mjs').Library} */
export default {
  name: 'urlpattern',
  entry: './node_modules/urlpattern-polyfill/dist/urlpattern.js',
};
