import { undiciPart } from '../undici.mjs';

const DEFERRED = 'fetch/deferred';

export default undiciPart(
  'undici-messages',
  { 'node:stream': DEFERRED, './tree': DEFERRED },
  { MessagePort: DEFERRED, ReadableStream: DEFERRED },
);
