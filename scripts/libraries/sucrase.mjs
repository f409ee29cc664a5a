/** @type {import('../bundle.mjs').Library} */
export default { name: 'sucrase', entry: './node_modules/sucrase/dist/esm/index.js' };
