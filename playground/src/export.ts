// Saves what is in view as the page that `gyre trace --html` or `gyre explore --html` writes.
import { h } from '../../viewer/src/dom';
import { SEARCH_TYPE, TRACE_TYPE } from '../../viewer/src/embedded';
import type { Search } from '../../viewer/src/outcomes';

/** The viewer's page, with no trace in it. The build puts it here. */
declare const PAGE: string;

export interface Tab {
  trace: string;
  title?: string;
  event?: number;
  step?: number;
}

/** In JSON a "<" can only be inside a string, where it has an escape that ends no element. */
function embed(type: string, json: string, data: object = {}): string {
  const script = h('script', { type }, json.replaceAll('<', '\\u003c'));
  Object.assign(script.dataset, data);
  return script.outerHTML;
}

export function save(download: string, tabs: Tab[], search?: Search) {
  const scripts = tabs.map(({ trace, ...data }) => embed(TRACE_TYPE, trace, data));
  if (search) scripts.push(embed(SEARCH_TYPE, JSON.stringify(search)));
  const page = PAGE.replace('<!--traces-->', () => scripts.join('\n'));
  const href = URL.createObjectURL(new Blob([page], { type: 'text/html' }));
  h('a', { href, download }).click();
  // The download has to start before its address goes.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
