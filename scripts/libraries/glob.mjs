/** @type {import('../bundle.mjs').Library} */
export default { name: 'minimatch', entry: 'minimatch' };
