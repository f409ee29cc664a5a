// Finds the callbacks, the output and the errors that have some words in them.
import { title, where } from './names';
import { withoutEscapes } from './screen';
import type { Timeline } from './timeline';

const LONGEST = 200;

/** Returns what a line printed or threw, on one line. */
export function wordsAt({ lines }: Timeline, at: number): string | undefined {
  const line = lines[at];
  const text = line.type === 'error' ? line.message : 'text' in line ? line.text : undefined;
  return text && withoutEscapes(text.slice(0, LONGEST)).replace(/\s+/g, ' ').trim();
}

/** Returns the indexes of the lines that have every word, in any case. */
export function search(timeline: Timeline, query: string): number[] {
  const { header, lines, begins, outputs, errors, delays } = timeline;
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const has = (text: string) => {
    const lower = text.toLowerCase();
    return words.every((word) => lower.includes(word));
  };
  // Most callbacks are further runs of a few.
  const known = new Map<string, boolean>();
  function matches(at: number): boolean {
    const line = lines[at];
    if (line.type === 'error') return has(line.message);
    if (line.type === 'output' || line.type === 'delay') return has(line.text);
    const { about } = timeline.callback((line as { id: number }).id);
    const key = `${about.label} ${about.source} ${about.line} ${about.code}`;
    if (!known.has(key)) {
      const file = header.sources[about.source ?? -1]?.name;
      const place = file && `${where(header, about)} ${file}:${about.line}`;
      known.set(key, has(`${title(header, about)} ${about.label} ${about.queue} ${place ?? ''}`));
    }
    return known.get(key) === true;
  }
  const all = [...begins, ...outputs, ...errors, ...delays].sort((a, b) => a - b);
  return words.length > 0 ? all.filter(matches) : all;
}
