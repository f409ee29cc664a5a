export { EOL } from 'node:os';
export * from 'path';
export * as q from 'querystring';
