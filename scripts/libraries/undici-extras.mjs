import { undiciPart } from '../undici.mjs';

export default undiciPart('undici-extras');
