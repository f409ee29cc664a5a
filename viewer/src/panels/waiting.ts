// The timers and the I/O that are not ready, and so in no queue.
import { h, panel } from '../dom';
import { millis } from '../model/names';
import type { Callback, Timeline } from '../model/timeline';
import type { Player } from '../player';
import { chip, fill, type Panel } from './panel';

/** Sorting more than this at every step would be felt. */
const MOST_SORTED = 2000;

const due = ({ scheduledTime, about }: Callback) => scheduledTime + (about.delay ?? 0);

export function waitingPanel(timeline: Timeline, player: Player): Panel {
  const list = h('ol', { class: 'rows', 'data-queue': 'waiting' });
  const note = h('span', { class: 'aside' });
  const { timers, io } = timeline.waiting;
  return {
    element: panel('waiting', 'Waiting', [note], list),
    render(state) {
      const total = timers.count(state.at) + io.count(state.at);
      note.textContent = total > 0 ? 'not ready to run' : 'no timers or I/O';
      fill(list, total, (most) => {
        const soonest = timers
          .held(state.at, MOST_SORTED, player.onlyOwn)
          .sort((a, b) => due(a) - due(b));
        return [...io.held(state.at, most, player.onlyOwn), ...soonest]
          .slice(0, most)
          .map((each) =>
            chip(timeline, state, each, each.about.delay ? `at ${millis(due(each))}` : ''),
          );
      });
    },
  };
}
