// A learner's guess at the order of the output, and the first step at which it goes wrong.
import { explain, queueName } from '../../viewer/src/model/explain';
import { plain } from '../../viewer/src/model/screen';
import type { Outcome, Search } from '../../viewer/src/outcomes';
import type { Notice } from '../../viewer/src/panels/narration';
import type { Run } from './run';

/** A card of a search holds 30 lines whole, and 300 characters of each. */
export const MOST_LINES = 30;
const LONGEST = 120;

const tidy = (line: string) => plain([...line].slice(0, LONGEST).join(''));

/** Returns the lines of standard output that are not blank, each with the event that begins it. */
export function linesOf({ timeline, write }: Run): { text: string; event: number }[] {
  const lines = [{ text: '', event: 0 }];
  timeline.outputs.forEach((event, index) => {
    const { stream, text } = write(index);
    for (const [i, part] of stream === 'stdout' ? text.split('\n').entries() : []) {
      if (i > 0) lines.push({ text: '', event });
      const last = lines[lines.length - 1];
      if (last.text === '') last.event = event;
      last.text += part;
    }
  });
  return lines
    .map(({ text, event }) => ({ text: tidy(text), event }))
    .filter(({ text }) => text.trim());
}

/** Counts the lines that are right before the first that is wrong. */
export function agreement(guess: string[], lines: string[]): number {
  const wrong = guess.findIndex((line, i) => line !== lines[i]);
  return wrong < 0 ? guess.length : wrong;
}

/** A program may have several outcomes, so a guess is held to the one that it comes closest to. */
export function closest(guess: string[], { outcomes }: Search): Outcome | undefined {
  const sorted = (lines: string[]) => lines.toSorted().join('\n');
  const rivals = outcomes.flatMap((outcome) => {
    const lines = outcome.lines
      .filter(({ stream }) => stream === 'stdout')
      .map(({ text }) => tidy(text))
      .filter((text) => text.trim());
    return sorted(lines) === sorted(guess) ? [{ outcome, right: agreement(guess, lines) }] : [];
  });
  return rivals.sort((a, b) => b.right - a.right)[0]?.outcome;
}

/** Says where the callback that prints at `later` stands at the event `now`. */
function whereabouts({ timeline }: Run, later: number, now: number): string {
  const callback = timeline.subjectOf(later);
  if (!callback) return 'comes later';
  if (callback.left <= now) return 'comes later in the code that is running';
  if (callback.enqueued <= now) return `is still in ${queueName(callback.about)}`;
  if (callback.scheduled > now) return 'is in no queue yet';
  return `still waits for its ${callback.about.queue === 'timers' ? 'timer' : 'I/O'}`;
}

/** Returns the first mistake of a guess at this run, if it has one. */
export function mistake(guess: string[], run: Run): Notice | undefined {
  const lines = linesOf(run);
  const right = agreement(
    guess,
    lines.map(({ text }) => text),
  );
  if (right === guess.length || right === lines.length) return undefined;
  const { text, event } = lines[right];
  const expected = lines.slice(right).find((line) => line.text === guess[right]);
  const where = expected ? whereabouts(run, expected.event, event) : 'is not printed';
  const { timeline } = run;
  const began = timeline.subjectOf(event)?.left ?? Infinity;
  const isNews = began < event && began > (lines[right - 1]?.event ?? 0);
  const why = isNews ? ` ${explain(timeline, timeline.stateAt(began))}` : '';
  const words = `You expected “${guess[right]}” as line ${right + 1} of the output, but “${text}” comes first, while yours ${where}.`;
  return { event, tone: 'failure', text: words + why };
}
