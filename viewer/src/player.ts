// Which step is shown, and the ways to move.
import { countUpTo, type Timeline } from './model/timeline';

const STEP_MILLIS = 1100;

export class Player {
  /** Counted from 1. */
  step: number;
  speed = 1;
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
    this.goTo(this.step + direction);
  }

  byCallback(direction: 1 | -1) {
    const { begins, lines } = this.timeline;
    const next = direction > 0 ? countUpTo(begins, this.at) : countUpTo(begins, this.at - 1) - 1;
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
      this.step = this.clamp(this.step + 1);
      if (this.step < this.last) this.playOn();
      else this.pause();
      this.changed();
    }, this.stepMillis);
  }
}
