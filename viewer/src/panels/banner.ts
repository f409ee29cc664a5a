// The top of the viewer: the title, the choice of loop and of view, and the clock.
import { button, h, logo } from '../dom';
import { millis } from '../model/names';
import type { Timeline } from '../model/timeline';
import { themeButton } from '../theme';
import type { Panel } from './panel';

/** Makes a row of buttons of which one is pressed. */
export function choices<T>(name: string, all: [T, string][], now: T, choose: (value: T) => void) {
  const buttons = all.map(([value, text]) => button({}, () => select(value), text));
  const mark = (chosen: T) =>
    buttons.forEach((each, i) => each.setAttribute('aria-pressed', String(all[i][0] === chosen)));
  function select(value: T) {
    mark(value);
    choose(value);
  }
  mark(now);
  const attributes = { class: 'views', role: 'group', 'aria-label': name };
  return { element: h('div', attributes, ...buttons), select };
}

export function banner(
  { header }: Timeline,
  title: string,
  embedded: boolean,
  ways: HTMLElement[],
) {
  const [clock, turn] = [h('b'), h('b')];
  const element = h(
    'header',
    { class: 'banner' },
    !embedded && h('span', { class: 'logo' }, logo(), h('span', {}, 'Gyre')),
    h('h1', { title }, title),
    h('div', { class: 'ways' }, ...ways),
    h('p', { class: 'gauge turn' }, h('span', {}, 'turn '), turn),
    h('p', { class: 'gauge clock' }, h('span', {}, `${header.clock} time `), clock),
    !embedded && themeButton(),
  );
  const render: Panel['render'] = (state) => {
    clock.textContent = millis(state.time);
    turn.textContent = state.phase.turn.toLocaleString('en');
  };
  return { element, render };
}
