import { readFileSync } from 'node:fs';
import { parentPort } from 'node:worker_threads';

export const card = readFileSync(new URL('./data/card.txt', import.meta.url), 'utf8');
parentPort?.postMessage(card);
