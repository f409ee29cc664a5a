// The chain of callbacks that led to the one that runs.
import { button, h, panel } from '../dom';
import type { Callback, State, Timeline } from '../model/timeline';
import type { Player } from '../player';
import { chipParts, more, type Panel } from './panel';

const MOST_SHOWN = 30;

function subject(timeline: Timeline, state: State): Callback | undefined {
  const line = timeline.lines[state.at];
  const own = line.type === 'output' || line.type === 'error' || line.type === 'end';
  return own && line.id !== undefined ? timeline.callback(line.id) : state.running.at(-1);
}

export function causesPanel(timeline: Timeline, player: Player): Panel {
  const list = h('ol', { class: 'scroller' });
  const note = h('span', { class: 'aside' });
  let shown: Callback | undefined | null = null;

  /** A cause leads to the step at which it scheduled `effect`. */
  function row(callback: Callback, effect: Callback | undefined) {
    const { queue, code } = callback.about;
    const attributes = {
      class: code || queue === 'main' ? 'chip' : 'chip internal',
      'data-tone': queue ?? 'main',
      title: callback.about.label,
    };
    const jump = () =>
      player.goToLine(effect ? effect.scheduled : Math.min(callback.left, player.at));
    return h('li', {}, button(attributes, jump, ...chipParts(timeline, callback)));
  }

  return {
    element: panel('causes', 'Chain of causes', [note], list),
    render(state) {
      const first = subject(timeline, state);
      if (first === shown) return;
      shown = first;
      note.textContent = first ? 'latest first' : '';
      list.replaceChildren();
      let [callback, effect]: (Callback | undefined)[] = [first, undefined];
      while (callback && list.children.length < MOST_SHOWN) {
        list.append(row(callback, effect));
        [callback, effect] = [callback.cause, callback];
      }
      if (callback) list.append(more(callback.depth + 1));
    },
  };
}
