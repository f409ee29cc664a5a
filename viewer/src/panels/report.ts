// The report of `gyre trace --summary`. Each row leads to its step, or to its line.
import { button, h, panel } from '../dom';
import type { Place, Section } from '../model/format';
import { withoutEscapes } from '../model/screen';
import { NEVER, type Timeline } from '../model/timeline';
import type { Player } from '../player';
import type { Panel } from './panel';

const NONE = 'This trace was saved without a report. Open it with gyre view to have one.';

export function reportPanel(timeline: Timeline, player: Player, point: (at: Place) => void): Panel {
  function row({ figure, text, value = 0, id, ...place }: Section['rows'][0], most: number) {
    const callback = timeline.find(id);
    const amount = h('span', { class: 'figure' }, figure);
    amount.style.setProperty('--share', `${most > 0 ? (100 * value) / most : 0}%`);
    const [what, ...causes] = withoutEscapes(text).split(' <- ');
    const chain = h('span', { class: 'chain' }, ...causes.map((cause) => ` ← ${cause}`));
    const parts = [amount, h('span', {}, what, chain)];
    const attributes = { class: 'finding', 'data-tone': callback?.about.queue ?? 'main' };
    if (!callback && place.source === undefined) return h('div', attributes, ...parts);
    function go() {
      if (callback) player.goToLine(callback.left < NEVER ? callback.left : callback.scheduled);
      if (place.source !== undefined) point(place);
    }
    return button(attributes, go, ...parts);
  }

  function section({ key, title, note, rows }: Section) {
    const most = Math.max(...rows.map(({ value = 0 }) => value));
    return h(
      'section',
      { 'data-key': key },
      h('h3', {}, title),
      note && h('p', {}, note),
      h('ol', {}, ...rows.map((each) => h('li', {}, row(each, most)))),
    );
  }

  const sections = timeline.header.summary?.map(section) ?? [h('p', { class: 'nothing' }, NONE)];
  const attributes = { class: 'scroller', tabindex: '0', role: 'group', 'aria-label': 'Findings' };
  return { element: panel('report', 'Report', [], h('div', attributes, ...sections)), render() {} };
}
