// Lists the callbacks and the output around the step, or those that match a search.
import { button, h, panel, refill, tool } from '../dom';
import { countUpTo } from '../model/lane';
import { count, millis } from '../model/names';
import { search, wordsAt } from '../model/search';
import type { Timeline } from '../model/timeline';
import type { Player } from '../player';
import { chipMarks, chipParts, type Panel } from './panel';

/** How many rows are shown on either side of the step. */
const WINDOW = 50;

export interface Finder extends Panel {
  /** The lines that match, or nothing while there is no search. */
  readonly matches: Set<number> | undefined;
  focus(): void;
}

export function finderPanel(timeline: Timeline, player: Player, changed: () => void): Finder {
  const box = h('input', {
    type: 'search',
    'aria-label': 'Search',
    'aria-keyshortcuts': '/',
    placeholder: 'name, line or output',
  });
  const tally = h('span', { class: 'aside', role: 'status' });
  const list = h('ol', { class: 'scroller' });
  let asked: string | undefined;
  let found: number[] = [];
  let matches: Set<number> | undefined;

  function refresh() {
    if (asked === `${player.onlyOwn} ${box.value}`) return;
    asked = `${player.onlyOwn} ${box.value}`;
    found = search(timeline, box.value).filter((at) => player.shows(at));
    matches = box.value.trim() ? new Set(found) : undefined;
    tally.textContent = matches ? count(found.length, 'result') : '';
  }

  function next(direction: 1 | -1) {
    const index = countUpTo(found, player.at - (direction > 0 ? 0 : 1)) - (direction > 0 ? 0 : 1);
    if (found.length > 0) player.goToLine(found[(index + found.length) % found.length]);
  }

  function row(at: number) {
    const [words, callback] = [wordsAt(timeline, at), timeline.subjectOf(at)];
    const time = `at ${millis(timeline.timeAt(at))}`;
    const isCallback = words === undefined && callback;
    const marks = isCallback ? chipMarks(callback) : { class: 'said words' };
    const parts = isCallback
      ? chipParts(timeline, callback, callback.about, time)
      : [h('span', { class: 'what' }, words), h('span', { class: 'note' }, time)];
    const go = () => player.goToLine(at);
    return h('li', {}, button({ ...marks, 'data-key': String(at) }, go, ...parts));
  }

  function render() {
    refresh();
    const passed = countUpTo(found, player.at);
    const from = Math.max(0, passed - WINDOW);
    const rows = found.slice(from, passed + WINDOW).map(row);
    refill(list, rows.length > 0 ? rows : [h('li', { class: 'nothing' }, 'Nothing matches.')]);
    const current = rows[passed - 1 - from];
    if (found[passed - 1] === player.at)
      current.firstElementChild?.setAttribute('aria-current', 'step');
    list.scrollTop = (current?.offsetTop ?? 0) - list.clientHeight / 3;
  }

  box.addEventListener('input', () => (refresh(), changed()));
  box.addEventListener('keydown', (event) => {
    const { key, shiftKey, ctrlKey, metaKey } = event;
    // It clears the box, and is not for the page around the viewer too.
    if (key === 'Escape' && box.value) event.stopPropagation();
    if (key === 'Enter' && !ctrlKey && !metaKey) next(shiftKey ? -1 : 1);
  });
  const ways = [
    tool('Previous result', 'M6 15l6-6 6 6', () => next(-1)),
    tool('Next result', 'M6 9l6 6 6-6', () => next(1)),
  ];
  return {
    element: panel('finder', 'Search', [box, tally, ...ways], list),
    render,
    focus: () => box.focus(),
    get matches() {
      return matches;
    },
  };
}
