// What the panels share.
import { h } from '../dom';
import type { Place } from '../model/format';
import { title, where } from '../model/names';
import type { Callback, State, Timeline } from '../model/timeline';

export interface Panel {
  element: HTMLElement;
  render(state: State): void;
}

/** More than this fit in no list. */
const MOST_ROWS = 24;

/** A listener was scheduled where it was added, and one callback may call several. */
export function scheduledAt({ about }: Callback, { running, stack }: State): Place {
  return (running.at(-1)?.about === about && stack[0]?.listener) || about;
}

/** Code has few spaces, and would otherwise wrap in the middle of a word. */
const breakable = (code: string) =>
  code.split(/(?<=[(.])(?![).])/).flatMap((part) => [part, h('wbr')]);

/** Shows a callback as the line that scheduled it and its name. */
export function chipParts({ header }: Timeline, { about }: Callback, at: Place = about, note = '') {
  const place = where(header, at);
  const file = header.sources.length > 1 && place;
  const words = h(
    'span',
    { class: 'words' },
    h('span', { class: 'what' }, ...breakable(title(header, about))),
    file && h('span', { class: 'note place', 'aria-hidden': 'true' }, file),
    note && h('span', { class: 'note' }, note),
  );
  return [
    h('span', { class: 'at', 'aria-hidden': 'true' }, place && !file ? String(at.line) : ''),
    words,
    h('span', { class: 'unseen' }, place && `, scheduled at ${place}`),
  ];
}

export function chipMarks({ about, isOwn }: Callback) {
  return { class: isOwn ? 'chip' : 'chip internal', 'data-tone': about.queue ?? 'main' };
}

export function chip(timeline: Timeline, state: State, callback: Callback, note = '') {
  const { about } = callback;
  const at = scheduledAt(callback, state);
  const place = where(timeline.header, at);
  const attributes = {
    ...chipMarks(callback),
    'data-id': String(about.id),
    title: `${title(timeline.header, about)}\n${about.label}${place && `, ${place}`}`,
  };
  const element = h('li', attributes, ...chipParts(timeline, callback, at, note));
  element.classList.toggle('fresh', callback.scheduled === state.at);
  return element;
}

export const more = (count: number) =>
  h('li', { class: 'more' }, `${count.toLocaleString('en')} more`);

/**
 * Fills a list with as many of `total` rows as fit, and counts the rest. Chips fly between lists,
 * so a list cannot scroll.
 */
export function fill(list: HTMLElement, total: number, make: (most: number) => HTMLElement[]) {
  const rows = total > 0 ? make(Math.min(total, MOST_ROWS)) : [];
  list.replaceChildren(...rows);
  if (total === 0) return;
  const { height } = list.getBoundingClientRect();
  const gap = parseFloat(getComputedStyle(list).rowGap);
  let used = -gap;
  const ends = rows.map((row) => (used += row.getBoundingClientRect().height + gap));
  if (rows.length === total && (total === 1 || used <= height + 1)) return;
  const rest = list.appendChild(more(total));
  const room = height + 1 - gap - rest.offsetHeight;
  const kept = rows.filter((_, i) => i === 0 || ends[i] <= room);
  list.replaceChildren(...kept, more(total - kept.length));
}
