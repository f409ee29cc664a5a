/** @type {import('../bundle.mjs').Library} */
export default {
  name: '@jridgewell/trace-mapping',
  entry: './node_modules/@jridgewell/trace-mapping/dist/trace-mapping.mjs',
};
