/** @type {import('../bundle.mjs').Library} */
export default { name: 'punycode', entry: './node_modules/punycode/punycode.js' };
