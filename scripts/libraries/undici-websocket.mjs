import { undiciPart } from '../undici.mjs';

export default undiciPart('undici-websocket', { './events': 'fetch/events' });
