// Which step is shown, and the ways to move.
import { countUpTo } from './model/lane';
import type { Timeline } from './model/timeline';

const STEP_MILLIS = 1100;
const OF_THE_LOOP = new Set(['phase', 'wait', 'enqueue', 'begin', 'end', 'cancel']);

export class Player {
  /** Counted from 1. */
  step: number;
  speed = 1;
  /** Whether to pass over the steps and the callbacks of built-ins and packages. */
  onlyOwn = false;
  private timer: number | undefined;

  constructor(
    private readonly timeline: Timeline,
    step: number,
    private readonly changed: () => void,
  ) {
    this.step = this.clamp(step);
  }

  get last(): number {
    return this.timeline.steps.length;
  }

  /** The index of the line that the step shows. */
  get at(): number {
    return this.timeline.steps[this.step - 1];
  }

  get playing(): boolean {
    return this.timer !== undefined;
  }

  get stepMillis(): number {
    return STEP_MILLIS / this.speed;
  }

  private clamp(step: number): number {
    return Math.max(1, Math.min(this.last, Math.trunc(step) || 1));
  }

  goTo(step: number) {
    this.pause();
    this.step = this.clamp(step);
    this.changed();
  }

  goToLine(at: number) {
    this.goTo(this.timeline.stepOf(at));
  }

  byStep(direction: 1 | -1) {
    this.goTo(this.neighbour(direction));
  }

  private neighbour(direction: 1 | -1): number {
    let step = this.step + direction;
    while (step > 1 && step < this.last && !this.shows(this.timeline.steps[step - 1])) {
      step += direction;
    }
    return this.clamp(step);
  }

  /** Returns whether the filter lets a line through. */
  shows(at: number): boolean {
    const { lines } = this.timeline;
    const { type } = lines[at];
    if (!this.onlyOwn || !OF_THE_LOOP.has(type)) return true;
    if (this.timeline.subjectOf(at)?.isOwn) return true;
    // The user's line may schedule work of a built-in.
    return type !== 'phase' && (lines[at - 1]?.type === 'call' || lines[at - 1]?.type === 'line');
  }

  filter(onlyOwn: boolean) {
    this.onlyOwn = onlyOwn;
    this.changed();
  }

  byCallback(direction: 1 | -1) {
    const { begins, lines } = this.timeline;
    let next = direction > 0 ? countUpTo(begins, this.at) : countUpTo(begins, this.at - 1) - 1;
    while (next in begins && !this.shows(begins[next])) next += direction;
    this.goToLine(begins[next] ?? (direction > 0 ? lines.length : 0));
  }

  toggle() {
    if (this.playing) {
      this.pause();
    } else {
      if (this.step === this.last) this.step = 1;
      this.playOn();
    }
    this.changed();
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private playOn() {
    this.timer = window.setTimeout(() => {
      this.step = this.neighbour(1);
      if (this.step < this.last) this.playOn();
      else this.pause();
      this.changed();
    }, this.stepMillis);
  }
}
