// Indexes a trace in one pass, so that the state at any step is quick to find.
import type { Description, ExitLine, Frame, Header, Keeper, Line, PhaseLine } from './format';
import type { Queue, Trace } from './format';
import { countUpTo, Lane } from './lane';

/** Replaying this many lines takes well under a millisecond. */
const CHECKPOINT_EVERY = 4096;
export const NEVER = 2 ** 29;

/** A callback, with the indexes of the lines at which it moved. */
export interface Callback {
  about: Description;
  cause: Callback | undefined;
  /** How many causes lie behind it. */
  depth: number;
  scheduled: number;
  scheduledTime: number;
  enqueued: number;
  /** Where it began or was cancelled. */
  left: number;
  ended: number;
  threw: boolean;
  /** Whether it runs any of the user's own code. */
  isOwn: boolean;
}

type Described = Description & { time?: number };

/** The loop just after one line. */
export interface State {
  at: number;
  time: number;
  phase: PhaseLine;
  /** The latest line that says why the loop is alive. */
  keeper: Keeper | undefined;
  stack: Frame[];
  running: Callback[];
  /** The callback that ended last. */
  previous: Callback | undefined;
  skipping: boolean;
}

const ALWAYS_STEPS = new Set('wait begin end cancel skip output error limit delay exit'.split(' '));

const queue = () => new Lane((callback) => callback.left);
const waitingList = () => new Lane((callback) => Math.min(callback.enqueued, callback.left));
const copy = (state: State): State => ({
  ...state,
  stack: [...state.stack],
  running: [...state.running],
});

export class Timeline {
  readonly header: Header;
  readonly lines: Line[];
  readonly loops: Trace[];
  readonly exit: ExitLine;
  readonly queues: Record<Queue, Lane> = {
    nextTick: queue(),
    promise: queue(),
    timers: queue(),
    io: queue(),
    check: queue(),
    close: queue(),
  };
  readonly waiting = { timers: waitingList(), io: waitingList() };
  /** The indexes of the lines that one can stop at, and of some kinds of line. */
  readonly steps: number[] = [];
  readonly begins: number[] = [];
  readonly phases: number[] = [];
  readonly outputs: number[] = [];
  readonly errors: number[] = [];
  readonly delays: number[] = [];
  /** The index of the limit or the error that ends the run. */
  readonly failure: number | undefined;

  private readonly callbacks = new Map<number, Callback>();
  private readonly checkpoints: State[] = [];

  constructor(trace: Trace) {
    ({ header: this.header, lines: this.lines, loops: this.loops } = trace);
    this.exit = this.lines.at(-1) as ExitLine;
    const state: State = {
      at: -1,
      time: 0,
      phase: { type: 'phase', phase: 'main', turn: 0 },
      keeper: undefined,
      stack: [],
      running: [],
      previous: undefined,
      skipping: false,
    };
    for (let at = 0; at < this.lines.length; at++) {
      if (at % CHECKPOINT_EVERY === 0) this.checkpoints.push(copy(state));
      this.index(this.lines[at], at);
      this.advance(state);
      if (this.isStep(at)) this.steps.push(at);
    }
    const cause = { limit: 'limit', error: 'error' }[this.exit.reason];
    const at = cause ? this.lines.findLastIndex(({ type }) => type === cause) : -1;
    this.failure = at < 0 ? undefined : at;
  }

  /** A ring's trace may name a callback that it has let go. */
  find(id: number | null | undefined): Callback | undefined {
    return this.callbacks.get(id ?? -1);
  }

  /** Returns the callback that a line begins, ends, queues or comes from. */
  subjectOf(at: number): Callback | undefined {
    return this.find((this.lines[at] as { id?: number }).id);
  }

  /** Returns the time on the loop's clock at a line. */
  timeAt(at: number): number {
    let from = at;
    while (from > 0 && this.lines[from].time === undefined) from--;
    return this.lines[from].time ?? 0;
  }

  callback(id: number): Callback {
    const callback = this.callbacks.get(id);
    if (!callback) throw new Error(`It names callback ${id}, which was never scheduled.`);
    return callback;
  }

  stateAt(at: number): State {
    const state = copy(this.checkpoints[Math.floor(at / CHECKPOINT_EVERY)]);
    while (state.at < at) this.advance(state);
    return state;
  }

  /** Returns the step, counted from 1, at which a line has first happened. */
  stepOf(at: number): number {
    return Math.min(this.steps.length, countUpTo(this.steps, at - 1) + 1);
  }

  /** Returns whether a line moves a timer or an operation from its waiting list to its queue. */
  becomesReady(at: number): boolean {
    const line = this.lines[at];
    return line?.type === 'enqueue' && this.callback(line.id).scheduled < at;
  }

  private isStep(at: number): boolean {
    const line = this.lines[at];
    const next = this.lines[at + 1];
    switch (line.type) {
      case 'hookEnd':
        return line.cut === true && this.callback(line.id).isOwn;
      case 'hook':
        return line.code !== undefined;
      case 'enqueue':
        // Callbacks that become ready together move together.
        return !(this.becomesReady(at) && next.type === 'enqueue' && this.callbacks.has(next.id));
      case 'call':
      case 'line':
        if (next.type === 'line' && this.startsCallback(at)) return false;
        // A line that prints or schedules is one step, with what it did.
        return next.type !== 'output' && next.type !== 'wait' && next.type !== 'enqueue';
      case 'phase':
        return line.phase !== 'main';
      default:
        return ALWAYS_STEPS.has(line.type);
    }
  }

  /** Returns whether a line only enters the function of the callback that has just begun. */
  private startsCallback(at: number): boolean {
    const before = this.lines[at - 1];
    if (before?.type !== 'begin') return false;
    const { kind } = this.callback(before.id).about;
    return kind !== 'main' && kind !== 'await';
  }

  private index(line: Line, at: number) {
    switch (line.type) {
      case 'wait':
        this.waitingListOf(line).add(this.described(line, at), at);
        break;
      case 'enqueue':
        this.enqueue(this.described(line, at), at);
        break;
      case 'begin':
        this.begins.push(at);
        this.leave(
          'kind' in line
            ? this.described(line as unknown as Described, at)
            : this.callback(line.id),
          at,
        );
        break;
      case 'hook':
        if (line.code) this.begins.push(at);
        this.described(line, at).left = at;
        break;
      case 'end':
      case 'hookEnd':
        this.callback(line.id).ended = at;
        break;
      case 'phase':
        this.phases.push(at);
        break;
      case 'cancel':
        this.leave(this.callback(line.id), at);
        break;
      case 'output':
        this.outputs.push(at);
        break;
      case 'error':
        this.errors.push(at);
        if (line.id !== undefined && line.origin === 'throw') this.callback(line.id).threw = true;
        break;
      case 'delay':
        this.delays.push(at);
    }
  }

  private described(about: Described, scheduled: number): Callback {
    const known = this.find(about.id);
    if (known) return known;
    const cause = this.find(about.cause);
    const callback = {
      about,
      cause,
      depth: cause ? cause.depth + 1 : 0,
      scheduled,
      scheduledTime: about.time ?? 0,
      enqueued: NEVER,
      left: NEVER,
      ended: NEVER,
      threw: false,
      isOwn: about.code !== undefined || about.kind === 'main',
    };
    this.callbacks.set(about.id, callback);
    return callback;
  }

  private enqueue(callback: Callback, at: number) {
    if (callback.scheduled < at) this.waitingListOf(callback.about).exits.push(at);
    callback.enqueued = at;
    this.queueOf(callback.about).add(callback, at);
  }

  private leave(callback: Callback, at: number) {
    callback.left = at;
    if (callback.enqueued < at) this.queueOf(callback.about).exits.push(at);
    else if (callback.scheduled < at) this.waitingListOf(callback.about).exits.push(at);
  }

  private queueOf({ queue }: Description): Lane {
    if (!queue || queue === 'main' || !Object.hasOwn(this.queues, queue)) {
      throw new Error(`It names a queue "${queue}", which the loop does not have.`);
    }
    return this.queues[queue];
  }

  private waitingListOf({ queue }: Description): Lane {
    return queue === 'timers' ? this.waiting.timers : this.waiting.io;
  }

  private advance(state: State) {
    const line = this.lines[++state.at];
    state.time = line.time ?? state.time;
    switch (line.type) {
      case 'phase':
        state.phase = line;
        if (line.phase === 'pending') state.keeper = line;
        break;
      case 'begin':
      case 'hook':
        state.running.push(this.callback(line.id));
        break;
      case 'end':
      case 'hookEnd':
        state.previous = state.running.pop();
        state.skipping = false;
        if (line.alive !== undefined || line.handle) state.keeper = line;
        break;
      case 'cancel':
        if (line.alive !== undefined || line.handle) state.keeper = line;
        break;
      case 'call':
        state.stack.push(line);
        break;
      case 'line': {
        const top = state.stack.pop();
        if (top) state.stack.push({ ...top, line: line.line });
        break;
      }
      case 'return':
        state.stack.pop();
        break;
      case 'skip':
        state.skipping = true;
    }
  }
}
