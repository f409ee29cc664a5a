// The chain of callbacks that led to the one that runs.
import { button, h, panel, refill } from '../dom';
import type { Callback, State, Timeline } from '../model/timeline';
import type { Player } from '../player';
import { chipMarks, chipParts, more, scheduledAt, type Panel } from './panel';

const MOST_SHOWN = 30;

function subject(timeline: Timeline, state: State): Callback | undefined {
  const line = timeline.lines[state.at];
  const own = line.type === 'output' || line.type === 'error' || line.type === 'end';
  return own && line.id !== undefined ? timeline.callback(line.id) : state.running.at(-1);
}

export function causesPanel(timeline: Timeline, player: Player): Panel {
  const list = h('ol', { class: 'scroller' });
  const note = h('span', { class: 'aside' });

  /** A cause leads to the step at which it scheduled `effect`. */
  function row(callback: Callback, effect: Callback | undefined, state: State) {
    const { id, label } = callback.about;
    const attributes = { ...chipMarks(callback), 'data-key': String(id), title: label };
    const jump = () =>
      player.goToLine(effect ? effect.scheduled : Math.min(callback.left, player.at));
    const parts = chipParts(timeline, callback, scheduledAt(callback, state));
    return h('li', {}, button(attributes, jump, ...parts));
  }

  return {
    element: panel('causes', 'Chain of causes', [note], list),
    render(state) {
      const first = subject(timeline, state);
      note.textContent = first ? 'latest first' : '';
      const rows = [];
      let [callback, effect]: (Callback | undefined)[] = [first, undefined];
      while (callback && rows.length < MOST_SHOWN) {
        if (!effect || callback.isOwn || !player.onlyOwn) rows.push(row(callback, effect, state));
        [callback, effect] = [callback.cause, callback];
      }
      refill(list, [...rows, callback && more(callback.depth + 1)]);
    },
  };
}
