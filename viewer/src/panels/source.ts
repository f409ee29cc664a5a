// The sources, with the running line lit.
import { button, h, panel } from '../dom';
import type { Place } from '../model/format';
import type { State, Timeline } from '../model/timeline';
import { highlight } from './highlight';
import type { Panel } from './panel';

type Mark = Place & { mark: 'running' | 'scheduled' | 'failed' };

/** Returns the line that the step is about. */
function focusOf(timeline: Timeline, state: State): Mark | undefined {
  const line = timeline.lines[state.at];
  if (line.type === 'error' || line.type === 'limit') return { ...line, mark: 'failed' };
  if ((line.type === 'delay' || line.type === 'exit') && line.source !== undefined) {
    return { ...line, mark: 'scheduled' };
  }
  const top = state.stack.at(-1);
  if (top) return { ...top, mark: 'running' };
  const isScheduled = ['begin', 'enqueue', 'wait', 'delay'].includes(line.type);
  const callback = isScheduled ? timeline.subjectOf(state.at) : undefined;
  if (callback?.about.source === undefined && callback?.about.code) {
    // A ring's trace knows where a function is, but not what scheduled it.
    const [source, start] = callback.about.code;
    const before = timeline.header.sources[source]?.text.slice(0, start) ?? '';
    return { source, line: before.split(/\r\n?|\n/).length, mark: 'running' };
  }
  return callback && { ...callback.about, mark: 'scheduled' };
}

function keepInView(scroller: HTMLElement, row: HTMLElement) {
  const margin = Math.min(row.offsetHeight, scroller.clientHeight / 8);
  const top = row.offsetTop - scroller.scrollTop;
  if (top < margin || top + row.offsetHeight > scroller.clientHeight - margin) {
    scroller.scrollTop = row.offsetTop - scroller.clientHeight / 3;
  }
}

export function sourcePanel(timeline: Timeline): Panel & { point(place: Place): void } {
  const { sources } = timeline.header;
  const listings: HTMLElement[] = [];
  const scroller = h('div', {
    class: 'scroller',
    tabindex: '0',
    role: 'group',
    'aria-label': 'Code',
  });
  const tabs = sources.map(({ name, short = name }, i) =>
    button({ class: 'tab', title: name }, () => open(i), short),
  );
  let marked: Element[] = [];

  function open(index: number): HTMLElement {
    const listing = (listings[index] ??= h('ol', { class: 'listing' }));
    if (!listing.firstChild) {
      for (const parts of highlight(sources[index].text))
        listing.append(h('li', {}, h('code', {}, ...parts)));
    }
    if (listing.parentNode !== scroller) {
      scroller.replaceChildren(listing);
      tabs.forEach((tab, i) => tab.setAttribute('aria-pressed', String(i === index)));
      nav.scrollLeft = tabs[index].offsetLeft - nav.clientWidth / 3;
    }
    return listing;
  }

  function mark({ source = -1, line = 0 }: Place, as: string): HTMLElement | undefined {
    const row = listings[source]?.children[line - 1] as HTMLElement | undefined;
    row?.setAttribute('data-mark', as);
    if (row) marked.push(row);
    return row;
  }

  const nav = h('nav', { 'aria-label': 'Files' }, ...tabs);
  const entry = sources.findIndex(({ name }) => name === timeline.header.entry);
  if (sources.length > 0) open(Math.max(0, entry));
  else scroller.append(h('p', { class: 'nothing' }, 'None of the program’s code ran.'));

  function light(focus: Mark | undefined, callers: Place[] = []) {
    for (const row of marked) {
      row.removeAttribute('data-mark');
      row.removeAttribute('aria-current');
    }
    marked = [];
    if (focus?.source === undefined || !sources[focus.source]) return;
    open(focus.source);
    for (const frame of callers) mark(frame, 'caller');
    const row = mark(focus, focus.mark);
    row?.setAttribute('aria-current', 'step');
    if (row) keepInView(scroller, row);
  }

  return {
    element: panel('source', 'Source', [nav], scroller),
    point: (place) => light({ ...place, mark: 'scheduled' }),
    render(state) {
      scroller.dataset.tone = state.running.at(-1)?.about.queue ?? 'main';
      light(focusOf(timeline, state), state.stack.slice(-20));
    },
  };
}
