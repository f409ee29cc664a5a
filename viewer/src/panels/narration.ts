// The sentence for the step, and notices of what comes of the run, each of which leads to its step.
import { button, h } from '../dom';
import { explain } from '../model/explain';
import { count, where } from '../model/names';
import { withoutEscapes } from '../model/screen';
import type { Timeline } from '../model/timeline';
import type { Player } from '../player';
import type { Panel } from './panel';

const MOST_DELAYS = 3;

export interface Notice {
  text: string;
  /** The index of the line that it leads to. */
  event: number;
  tone: 'failure' | 'timers' | 'promise';
}

/** Returns why a run failed, in one sentence. */
function failureOf(timeline: Timeline): Notice | undefined {
  const { failure: event, lines, header } = timeline;
  if (event === undefined) return undefined;
  const line = lines[event];
  if (line.type !== 'error') {
    return { event, tone: 'failure', text: explain(timeline, timeline.stateAt(event)) };
  }
  const place = where(header, line);
  const [first] = withoutEscapes(line.message).split('\n');
  return {
    event,
    tone: 'failure',
    text: `It ends in an error${place && ` at ${place}`}: ${first}`,
  };
}

function noticesOf(timeline: Timeline): Notice[] {
  const { delays, header } = timeline;
  const { dropped } = header;
  const notices = delays.slice(0, MOST_DELAYS).map((event): Notice => ({
    event,
    tone: 'timers',
    text: explain(timeline, timeline.stateAt(event)),
  }));
  if (delays.length > MOST_DELAYS) {
    const text = `${count(delays.length - MOST_DELAYS, 'more delay')}.`;
    notices.push({ event: delays[MOST_DELAYS], tone: 'timers', text });
  }
  if (dropped) {
    const text = `The trace begins after ${count(dropped, 'callback')}, which it has let go.`;
    notices.push({ event: 0, tone: 'promise', text });
  }
  const failure = failureOf(timeline);
  return failure ? [...notices, failure] : notices;
}

export function narration(timeline: Timeline, player: Player, given: Notice[]): Panel {
  const sentence = h('p', { class: 'sentence', role: 'status' });
  const notices = [...given, ...noticesOf(timeline)].map(({ text, event, tone }) => {
    const kind = tone === 'failure' ? 'notice warning' : 'notice';
    return button(
      { class: kind, 'data-tone': tone, title: text },
      () => player.goToLine(event),
      text,
    );
  });
  const attributes = { class: 'narration', 'aria-label': 'What happens now' };
  const element = h('section', attributes, sentence, ...notices);
  return {
    element,
    render(state) {
      const line = timeline.lines[state.at];
      const failed =
        (line.type === 'error' && !line.handled) ||
        line.type === 'limit' ||
        (line.type === 'output' && line.stream === 'stderr') ||
        (line.type === 'exit' && line.code !== 0);
      const about = timeline.subjectOf(state.at) ?? state.running.at(-1);
      element.dataset.tone = failed ? 'failure' : (about?.about.queue ?? 'main');
      // Playing would bury a screen reader in sentences.
      sentence.setAttribute('aria-live', player.playing ? 'off' : 'polite');
      sentence.textContent = explain(timeline, state);
      // A notice that would only repeat the sentence goes out of sight, but keeps the focus.
      for (const each of notices)
        each.classList.toggle('unseen', each.title === sentence.textContent);
    },
  };
}
