import { n } from './a.mjs';
export const read = () => n;
