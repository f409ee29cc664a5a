// What the panels share.
import { h } from '../dom';
import { title, where } from '../model/names';
import type { Callback, State, Timeline } from '../model/timeline';

const TAIL = 8;

export interface Panel {
  element: HTMLElement;
  render(state: State): void;
}

/** Shows a callback as the line that scheduled it and its name. */
export function chipParts({ header }: Timeline, { about }: Callback, note = ''): HTMLElement[] {
  const place = where(header, about);
  // Callbacks mostly differ at their ends, so a name that is too long loses its middle.
  const name = [...title(header, about)];
  const head = h('span', { class: 'head' }, name.slice(0, -TAIL).join(''));
  const tail = h('span', { class: 'tail' }, name.slice(-TAIL).join(''));
  return [
    h('span', { class: 'at', 'aria-hidden': 'true' }, place ? String(about.line) : '·'),
    h('span', { class: 'what' }, head, tail),
    h('span', { class: 'note' }, note),
    h('span', { class: 'unseen' }, place && `, scheduled at ${place}`),
  ];
}

export function chip(timeline: Timeline, state: State, callback: Callback, note = '') {
  const { id, queue, code, label } = callback.about;
  const place = where(timeline.header, callback.about);
  const marks = `${code || queue === 'main' ? '' : ' internal'}${callback.scheduled === state.at ? ' fresh' : ''}`;
  const attributes = {
    class: `chip${marks}`,
    'data-id': String(id),
    'data-tone': queue ?? 'main',
    title: `${title(timeline.header, callback.about)}\n${label}${place && `, ${place}`}`,
  };
  return h('li', attributes, ...chipParts(timeline, callback, note));
}

export const more = (count: number) =>
  h('li', { class: 'more' }, `${count.toLocaleString('en')} more`);

/** Returns how many rows fit in a list. Chips fly between lists, so a list cannot scroll. */
function capacity(list: HTMLElement): number {
  const style = getComputedStyle(list);
  const fixed = Number(style.getPropertyValue('--rows'));
  if (fixed) return fixed;
  const [row, gap] = [parseFloat(style.lineHeight), parseFloat(style.rowGap)];
  return Math.max(2, Math.floor((list.clientHeight + gap) / (row + gap)) || 0);
}

/** Fills a list with as many of `total` rows as fit, and counts the rest. */
export function fill(list: HTMLElement, total: number, rows: (most: number) => HTMLElement[]) {
  const room = total > 2 ? capacity(list) : total;
  if (total <= room) list.replaceChildren(...rows(total));
  else list.replaceChildren(...rows(room - 1), more(total - room + 1));
}
