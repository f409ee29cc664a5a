// Indexes a trace in one pass, so that the state at any step is quick to find.
import type { Description, Header, LimitLine, Line, PhaseLine, Queue } from './format';
import { parse } from './format';

/** Replaying this many lines takes well under a millisecond. */
const CHECKPOINT_EVERY = 4096;
const NEVER = 2 ** 30;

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
  threw: boolean;
}

export interface Frame {
  name: string;
  source: number;
  line: number;
}

/** The loop just after one line. */
export interface State {
  at: number;
  time: number;
  phase: PhaseLine;
  /** The first phase of this turn, which says why the loop is alive. */
  turn: PhaseLine | undefined;
  stack: Frame[];
  running: Callback[];
  /** The callback that ended last. */
  previous: Callback | undefined;
  skipping: boolean;
}

/** Counts the values up to `limit` in a sorted list. */
export function countUpTo(sorted: number[], limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The callbacks that pass through one queue or waiting list, in the order they come in. */
export class Lane {
  readonly callbacks: Callback[] = [];
  readonly entries: number[] = [];
  readonly exits: number[] = [];

  constructor(private readonly exitOf: (callback: Callback) => number) {}

  add(callback: Callback, at: number) {
    this.callbacks.push(callback);
    this.entries.push(at);
  }

  count(at: number): number {
    return countUpTo(this.entries, at) - countUpTo(this.exits, at);
  }

  /** Returns what it holds, oldest first. */
  held(at: number, most = Infinity): Callback[] {
    const wanted = Math.min(most, this.count(at));
    const found: Callback[] = [];
    for (let i = 0; found.length < wanted && i < this.callbacks.length; i++) {
      if (this.exitOf(this.callbacks[i]) > at) found.push(this.callbacks[i]);
    }
    return found;
  }
}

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
  readonly queues: Record<Queue, Lane> = {
    nextTick: queue(),
    promise: queue(),
    timers: queue(),
    io: queue(),
    check: queue(),
    close: queue(),
  };
  readonly waiting = { timers: waitingList(), io: waitingList() };
  /** The indexes of the lines that one can stop at, that begin a callback, and that print. */
  readonly steps: number[] = [];
  readonly begins: number[] = [];
  readonly outputs: number[] = [];
  limit: { line: LimitLine; at: number } | undefined;

  private readonly callbacks = new Map<number, Callback>();
  private readonly checkpoints: State[] = [];

  constructor(text: string) {
    ({ header: this.header, lines: this.lines } = parse(text));
    const state: State = {
      at: -1,
      time: 0,
      phase: { type: 'phase', phase: 'main', turn: 0 },
      turn: undefined,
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
      case 'return':
      case 'hookEnd':
        return false;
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
        return true;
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
    if ('kind' in line && !this.callbacks.has(line.id)) this.add(line, at, line.time ?? 0);
    switch (line.type) {
      case 'wait':
        this.waitingListOf(line).add(this.callback(line.id), at);
        break;
      case 'enqueue':
        this.enqueue(this.callback(line.id), at);
        break;
      case 'begin':
        this.begins.push(at);
        this.leave(this.callback(line.id), at);
        break;
      case 'cancel':
        this.leave(this.callback(line.id), at);
        break;
      case 'output':
        this.outputs.push(at);
        break;
      case 'error':
        if (line.id !== undefined) this.callback(line.id).threw = true;
        break;
      case 'limit':
        this.limit = { line, at };
    }
  }

  private add(about: Description, scheduled: number, scheduledTime: number) {
    const cause = about.cause === undefined ? undefined : this.callback(about.cause);
    const depth = cause ? cause.depth + 1 : 0;
    const [enqueued, left] = [NEVER, NEVER];
    this.callbacks.set(about.id, {
      about,
      cause,
      depth,
      scheduled,
      scheduledTime,
      enqueued,
      left,
      threw: false,
    });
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
        if (line.phase === 'pending') state.turn = line;
        break;
      case 'begin':
      case 'hook':
        state.running.push(this.callback(line.id));
        break;
      case 'end':
      case 'hookEnd':
        state.previous = state.running.pop();
        state.skipping = false;
        break;
      case 'call':
        state.stack.push(line);
        break;
      case 'line': {
        const top = state.stack.pop();
        if (top) state.stack.push({ name: top.name, source: top.source, line: line.line });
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
