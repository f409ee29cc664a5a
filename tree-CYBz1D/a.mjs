export { read } from './b.mjs';
export let n = 1;
export const bump = () => n++;
