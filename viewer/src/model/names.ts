// Short names for callbacks and places.
import type { Description, Header, Place } from './format';

const LONGEST_EXCERPT = 160;

export const count = (n: number, noun: string) =>
  `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;

export const millis = (time: number) =>
  `${time.toLocaleString('en', { maximumFractionDigits: 2 })} ms`;

/** Returns "line 3" if there is one source, or else "a/index.js:3"; nothing if the place is unknown. */
export function where({ sources }: Header, { source, line }: Place): string {
  const file = sources[source ?? -1];
  if (file === undefined) return '';
  return sources.length === 1 ? `line ${line}` : `${file.short ?? file.name}:${line}`;
}

/** Returns what it is that ends when a loop does. */
export const runner = ({ name }: Header) => name ?? 'the process';

/** Returns the first statement of a function, which tells anonymous functions apart. */
function excerpt({ sources }: Header, [source, start, end]: [number, number, number]): string {
  const text = (sources[source]?.text ?? '').slice(start, Math.min(end, start + LONGEST_EXCERPT));
  const body = text.replace(/^(async\s*)?(function\b[^{]*|(\([^)]*\)|[\w$]+)\s*=>)\s*(\{\s*)?/, '');
  const first = body.replace(/(;\s*\n|;\s*\}$|\s\}$)[^]*/, '').replace(/^console\./, '');
  return (first || text).replace(/\s+/g, ' ');
}

/** Returns what a callback is called in a queue. */
export function title(header: Header, { kind, name, label, code }: Description): string {
  if (kind === 'hook') return `${label} listeners`;
  if (!code || kind === 'operation' || kind === 'hop') return label;
  if (kind === 'await')
    return label === 'await' && name !== '(anonymous)' ? `await in ${name}` : label;
  return name === '(anonymous)' ? excerpt(header, code) : name;
}
