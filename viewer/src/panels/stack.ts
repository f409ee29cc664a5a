// The program's call stack, standing on the callback that the loop called.
import { h, panel } from '../dom';
import type { Frame } from '../model/format';
import { where } from '../model/names';
import type { Timeline } from '../model/timeline';
import { chip, fill, type Panel } from './panel';

export function stackPanel(timeline: Timeline): Panel {
  const frames = h('ol', { class: 'rows frames', 'aria-label': 'Functions, innermost first' });
  const base = h('ol', { class: 'rows base', 'aria-label': 'Running callback' });
  const note = h('span', { class: 'aside' });
  const row = (frame: Frame) =>
    h(
      'li',
      { class: 'frame words' },
      h('span', { class: 'what' }, frame.name),
      h('span', { class: 'note' }, where(timeline.header, frame)),
    );
  return {
    element: panel('stack', 'Call stack', [note], frames, base),
    render(state) {
      const { stack, running } = state;
      const idle = stack.length + running.length === 0;
      note.textContent = idle ? 'empty' : state.skipping ? 'some lines left out' : '';
      base.replaceChildren(...running.map((each) => chip(timeline, state, each)).reverse());
      fill(frames, stack.length, (most) =>
        stack
          .slice(stack.length - most)
          .reverse()
          .map(row),
      );
    },
  };
}
