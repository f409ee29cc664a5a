// The six queues: the phases around the track, and the microtasks in its middle.
import { h, panel } from '../dom';
import { keptAliveBy } from '../model/explain';
import { QUEUES, type Phase, type Queue } from '../model/format';
import { runner } from '../model/names';
import type { State, Timeline } from '../model/timeline';
import type { Player } from '../player';
import { chip, fill, type Panel } from './panel';

const LABELS: Record<Queue, [name: string, hint: string]> = {
  timers: ['Timers', 'timeouts, intervals'],
  io: ['I/O', 'pending and poll phases'],
  check: ['Check', 'setImmediate'],
  close: ['Close', 'closed handles'],
  nextTick: ['nextTick', 'process.nextTick'],
  promise: ['Promise', 'then, await'],
};

const QUEUE_OF_PHASE: Partial<Record<Phase, Queue>> = {
  timers: 'timers',
  pending: 'io',
  poll: 'io',
  check: 'check',
  close: 'close',
};

function lane(timeline: Timeline, player: Player, queue: Queue): Panel {
  const [name, hint] = LABELS[queue];
  const size = h('span', { class: 'size' });
  const list = h('ol', { class: 'rows' });
  const element = h(
    'div',
    {
      class: 'lane',
      role: 'group',
      'aria-label': `${name} queue`,
      'data-queue': queue,
      'data-tone': queue,
    },
    h('header', {}, h('h3', {}, name), h('span', { class: 'hint' }, hint), size),
    list,
  );
  const held = timeline.queues[queue];
  // As in libuv, the handle that was closed last is served first.
  const front = (at: number, most: number) =>
    queue === 'close'
      ? held.held(at, Infinity, player.onlyOwn).reverse().slice(0, most)
      : held.held(at, most, player.onlyOwn);
  return {
    element,
    render(state) {
      const total = held.count(state.at);
      const lit =
        timeline.lines[state.at].type !== 'exit' && QUEUE_OF_PHASE[state.phase.phase] === queue;
      element.setAttribute('aria-current', lit ? 'step' : 'false');
      element.classList.toggle('serving', state.running.at(-1)?.about.queue === queue);
      size.textContent = total > 0 ? total.toLocaleString('en') : '';
      fill(list, total, (most) => front(state.at, most).map((each) => chip(timeline, state, each)));
    },
  };
}

function status(timeline: Timeline, state: State): string {
  const { phase, running, at } = state;
  if (timeline.lines[at].type === 'exit' && timeline.exit.reason !== 'running') {
    return `${runner(timeline.header)} has ended, in the ${phase.phase} phase`;
  }
  if (phase.phase === 'main') {
    const isFirst = running[0]?.about.queue === 'main';
    return `main phase · ${isFirst ? 'the main script comes first' : 'after the main script, before the first turn'}`;
  }
  if (phase.phase === 'beforeExit' || phase.phase === 'exit') return 'nothing keeps it alive';
  const reason = keptAliveBy(timeline, state);
  return `${phase.phase} phase${reason ? ` · kept alive by ${reason}` : ''}`;
}

export function loopPanel(timeline: Timeline, player: Player): Panel {
  const lanes = QUEUES.map((queue) => lane(timeline, player, queue));
  const [nextTick, promise, ...phases] = lanes.map((each) => each.element);
  const note = h('span', { class: 'aside' });
  const arrows = ['top', 'right', 'bottom', 'left'].map((side) =>
    h('i', { class: `arrow ${side}` }),
  );
  const track = h('div', { class: 'track', 'aria-hidden': 'true' }, ...arrows);
  const caption = h('p', { class: 'caption' }, 'Microtasks drain after every callback');
  const hub = h('div', { class: 'hub' }, caption, nextTick, promise);
  return {
    element: panel(
      'loop',
      'Event loop',
      [note],
      h('div', { class: 'ring' }, track, hub, ...phases),
    ),
    render(state) {
      note.textContent = note.title = status(timeline, state);
      for (const each of lanes) each.render(state);
    },
  };
}
