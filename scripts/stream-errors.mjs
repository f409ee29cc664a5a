// What web-streams-polyfill gets in place of these globals.
// @ts-expect-error The bundler points this name at a file of Gyre's.
export { RangeError, TypeError } from 'stream-errors';
