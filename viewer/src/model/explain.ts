// One plain sentence for each step: what happens, or why this callback runs now.
import type { Description, ErrorLine, Line, PhaseLine, Queue } from './format';
import { count, millis, runner, where } from './names';
import { withoutEscapes } from './screen';
import type { Callback, State, Timeline } from './timeline';

const UNSETTLED_AWAIT = 13;
const QUEUE_NAMES: Record<string, string> = { io: 'I/O', timers: 'timer' };
export const queueName = ({ queue = 'main' }: Description) =>
  `the ${QUEUE_NAMES[queue] ?? queue} queue`;

function owner({ name, label }: Description): string {
  if (label !== 'await' || name === '(internal)') return 'a built-in';
  if (name === '(top level)') return 'the module';
  return name === '(anonymous)' ? 'its function' : `${name}()`;
}

export function explain(timeline: Timeline, state: State): string {
  return withoutEscapes(new Explainer(timeline, state).step(timeline.lines[state.at]));
}

/** Returns one thing that keeps the loop alive. */
export function keptAliveBy(timeline: Timeline, { keeper, at }: State): string | undefined {
  const placed = (what: string, place: string) => (place ? `${what} (${place})` : what);
  if (keeper?.handle !== undefined) {
    const [source, line] = keeper.opened ?? [];
    return placed(`an open ${keeper.handle}`, where(timeline.header, { source, line }));
  }
  const callback = timeline.find(keeper?.alive);
  // Its turn may have come since it was named.
  if (!callback || callback.left <= at) return undefined;
  return placed(callback.about.label, where(timeline.header, callback.about));
}

class Explainer {
  constructor(
    private readonly timeline: Timeline,
    private readonly state: State,
  ) {}

  private held(queue: Queue): number {
    return this.timeline.queues[queue].count(this.state.at);
  }

  /** Returns who acts: the running line, or else Node's own code. */
  private get actor(): string {
    const top = this.state.stack.at(-1);
    const { header, exit } = this.timeline;
    if (top) return where(header, top).replace(/^line/, 'Line');
    // A ring keeps no calls, so an empty stack does not show that none of the user's code runs.
    const isRing = header.dropped !== undefined || exit.reason === 'running';
    return isRing && this.state.running.length > 0 ? 'The callback' : 'The runtime';
  }

  step(line: Line): string {
    switch (line.type) {
      case 'phase':
        return this.phase(line);
      case 'wait':
        return line.delay === undefined
          ? `${this.actor} starts I/O, “${line.label}”, and does not wait for it.`
          : this.timerSet(line, line.delay);
      case 'enqueue':
        return this.timeline.becomesReady(this.state.at) ? this.ready(line) : this.queued(line);
      case 'begin':
        return this.begins(this.timeline.callback(line.id));
      case 'hook':
        return line.label === 'rejection'
          ? 'Both microtask queues are empty, so the listeners for rejected promises are called.'
          : `The listeners for “${line.label}” are called.`;
      case 'end':
      case 'hookEnd':
        return this.ends(this.timeline.callback(line.id), line.cut);
      case 'cancel':
        return `${this.actor} cancels “${this.timeline.callback(line.id).about.label}” before it runs.`;
      case 'call':
        return this.called(line.name);
      case 'skip':
        return 'This callback runs many more lines; only those that schedule or print are kept.';
      case 'output':
        return `${this.actor} prints ${line.stream === 'stderr' ? 'to standard error' : 'at once, without a queue'}.`;
      case 'error':
        return `${this.fate(line)}: ${line.message}`;
      case 'delay':
        return `A delay: ${line.text.replace(/^(The|An?) /, (word) => word.toLowerCase()).replace(/\.?$/, '.')}`;
      case 'limit':
        return `${line.message}: ${line.diagnosis}.`;
      case 'exit':
        if (line.reason === 'running') return line.message;
        return `${line.message.replace(/\.$/, '')} (exit code ${line.code}).`;
      default:
        return `${this.actor} runs; no other callback can start until the stack is empty.`;
    }
  }

  private fate({ origin, handled }: ErrorLine): string {
    const { failure, errors, lines } = this.timeline;
    // Traces of older releases do not say, but their program went on.
    const wentOn = this.state.at !== failure && !errors.some((at) => 'handled' in lines[at]);
    if (!(handled ?? wentOn)) {
      return origin === 'rejection'
        ? 'Nothing handles a rejected promise'
        : 'Nothing catches the error';
    }
    const what = origin === 'rejection' ? 'the rejection that no catch handles' : 'the error';
    return `The “uncaughtException” listener takes ${what}`;
  }

  private called(name: string): string {
    const { stack, running } = this.state;
    const who = name === '(anonymous)' ? 'An anonymous function' : `${name}()`;
    const event = stack.at(-1)?.listener?.event;
    if (event) return `${who} goes on the call stack, as a listener for “${event}”.`;
    if (stack.length === 1 && running.at(-1)?.about.kind === 'await') {
      return `${name === '(top level)' ? 'The module' : who} goes on from its await.`;
    }
    return name === '(top level)'
      ? this.step({ type: 'line', line: 0 })
      : `${who} goes on the call stack.`;
  }

  private timerSet({ kind, again, label }: Description, delay: number): string {
    const { stack, running } = this.state;
    const follows =
      kind === 'interval' && stack.length === 0 && running.at(-1)?.about.label === label;
    if (again ?? follows) return `The interval is set again, and waits another ${millis(delay)}.`;
    const least = delay === 1 ? ', the least that Node allows,' : '';
    return `${this.actor} sets a timer, which waits ${millis(delay)}${least} before it joins the timer queue.`;
  }

  private ready(about: Description): string {
    let n = 1;
    while (this.timeline.becomesReady(this.state.at - n)) n++;
    if (about.queue === 'timers') {
      const now = `The clock reads ${millis(this.state.time)}`;
      return `${now}, so ${count(n, 'timer')} ${n === 1 ? 'is due and joins' : 'are due and join'} the timer queue.`;
    }
    return n === 1
      ? `“${about.label}” has finished, so its callback joins the I/O queue.`
      : `${count(n, 'operation')} have finished, so their callbacks join the I/O queue.`;
  }

  private queued(about: Description): string {
    switch (about.kind) {
      case 'await':
        return `The await has its result, so the rest of ${owner(about)} joins the promise queue.`;
      case 'then':
      case 'catch':
      case 'finally':
        return `A promise has settled, so its ${about.kind}() callback joins the promise queue.`;
      case 'hop':
        return `A hidden job joins the promise queue, to ${about.label.replace('hop: ', '')}.`;
      case 'event':
        return 'There is news from I/O, so a callback joins the I/O queue.';
      case 'close':
        return 'A handle is closed, so its callback joins the close queue.';
      case 'resume':
        return 'A throw skips the microtasks that follow it, so the loop plans to drain them later.';
      default:
        return `${this.actor} puts a callback in ${queueName(about)}.`;
    }
  }

  private begins({ about }: Callback): string {
    if (about.queue === 'main')
      return 'The main script runs first, and no callback can interrupt it.';
    if (about.queue === 'nextTick') return this.tickBegins();
    if (about.queue === 'promise') return this.promiseJobBegins();
    if (this.held('nextTick') + this.held('promise') > 0) {
      return `A throw cut the drain short, so ${queueName(about)} goes on ahead of the microtasks.`;
    }
    const empty = 'Both microtask queues are empty, so the';
    switch (about.queue) {
      case 'timers':
        return `${empty} timers phase runs the next timer that is due.`;
      case 'check':
        return `${empty} check phase runs the next immediate.`;
      case 'close':
        return `${empty} close phase runs the callback of a closed handle.`;
      default:
        return `${empty} ${this.state.phase.phase} phase runs the next I/O callback.`;
    }
  }

  private tickBegins(): string {
    if (this.state.previous?.about.queue === 'promise') {
      return 'The promise queue is empty, so the loop goes back to the nextTick queue.';
    }
    return `The nextTick queue drains before ${this.held('promise') > 0 ? 'the promise queue' : this.nextUp()}.`;
  }

  private promiseJobBegins(): string {
    if (this.state.running.length > 1) {
      return 'At the top level of an ES module, promise jobs run before the nextTick queue.';
    }
    return this.held('nextTick') > 0
      ? 'The promise queue drains to its end before the loop goes back to the nextTick queue.'
      : `The nextTick queue is empty, so the promise queue drains before ${this.nextUp()}.`;
  }

  private nextUp(): string {
    const { phase } = this.state.phase;
    if ((phase === 'timers' || phase === 'main') && this.held('timers') > 0)
      return 'the next timer';
    if (phase === 'poll' && this.held('io') > 0) return 'the next I/O callback';
    return 'the loop moves on';
  }

  private ends(callback: Callback, cut = false): string {
    const { lines, exit, failure = Infinity } = this.timeline;
    const { at, running } = this.state;
    const who = callback.about.queue === 'main' ? 'The main script' : 'The callback';
    if (exit.reason === 'limit' && (cut || failure < at)) return `${who} is cut short.`;
    if (callback.threw) return `${who} ends with its error, and the stack is empty.`;
    if (cut || (exit.reason === 'exit' && lines[at + 1].type === 'exit')) {
      const by = exit.by === 'exit' || exit.by === 'abort' ? ` by process.${exit.by}()` : '';
      return `${who} is cut short${by}: ${runner(this.timeline.header)} exits, and no queue is drained.`;
    }
    if (running.length > 0) return `${who} is done.`;
    const done =
      callback.about.queue === 'main' && this.moduleWaits() ? 'waits at an await' : 'is done';
    const microtask = callback.about.queue === 'nextTick' || callback.about.queue === 'promise';
    return !microtask && this.held('nextTick') + this.held('promise') > 0
      ? `${who} ${done} and the stack is empty, so the microtask queues drain next.`
      : `${who} ${done}, and the stack is empty.`;
  }

  /** Returns whether the top level of the main module has yet to go on, or never will. */
  private moduleWaits(): boolean {
    const { timeline, state } = this;
    const { header, begins, exit } = timeline;
    const resumes = (at: number) => {
      const about = timeline.subjectOf(at)?.about;
      const isEntry = header.sources[about?.source ?? -1]?.name === header.entry;
      return at > state.at && about?.kind === 'await' && about.name === '(top level)' && isEntry;
    };
    return (exit.reason === 'idle' && exit.code === UNSETTLED_AWAIT) || begins.some(resumes);
  }

  private phase(line: PhaseLine): string {
    const next = this.timeline.lines[this.state.at + 1];
    const idle = next.type === 'phase';
    switch (line.phase) {
      case 'pending': {
        const reason = keptAliveBy(this.timeline, this.state);
        return reason
          ? `Turn ${line.turn} begins, because ${reason} keeps the loop alive.`
          : `Turn ${line.turn} begins: once started, the loop goes round at least once.`;
      }
      case 'poll': {
        const waited = (next.time ?? 0) - this.state.time;
        if (waited >= 1 && next.type !== 'delay')
          return `With nothing to run, the loop waits ${millis(waited)} in the poll phase.`;
        return `The poll phase looks for finished I/O${idle ? ', and finds none' : ''}.`;
      }
      case 'check':
        return `The check phase runs setImmediate callbacks${idle ? '; there are none' : ''}.`;
      case 'close':
        return `The close phase runs the callbacks of closed handles${idle ? '; there are none' : ''}.`;
      case 'timers':
        return `The timers phase runs the timers that are due${idle ? '; there are none' : ''}.`;
      case 'beforeExit':
        return 'Nothing keeps the loop alive, so “beforeExit” is emitted; new work would revive it.';
      default:
        return 'No new work came, so “exit” is emitted.';
    }
  }
}
