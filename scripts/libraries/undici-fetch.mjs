import { undiciPart } from '../undici.mjs';

export default undiciPart(
  'undici-fetch',
  {
    './request': 'fetch/upload',
    './client-h2.js': 'fetch/http2',
    '../llhttp/constants.js': 'fetch/parser',
    '../llhttp/llhttp-wasm.js': 'fetch/parser',
    '../llhttp/llhttp_simd-wasm.js': 'fetch/parser',
  },
  { WebAssembly: 'fetch/parser', performance: 'fetch/support' },
);
