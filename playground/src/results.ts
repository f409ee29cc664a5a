// What is known of one text, and the ways to find out more. Nothing here is of any other text.
import type { Outcome, Search } from '../../viewer/src/outcomes';
import { agreement, closest, linesOf, mistake, MOST_LINES } from './prediction';
import { quiz } from './quiz';
import { isTheScript, Run, type Failure } from './run';
import type { Server } from './server';
import type { View } from './views';

/** Adds to the results, and returns the view that shows what it added. */
export type Task = (results: Results, server: Server) => Promise<View | undefined>;

export class Results {
  run: Run | undefined;
  search: Search | undefined;
  quiz: HTMLElement | undefined;
  /** What is said of a prediction. */
  remark: { text: string; tone: string } | undefined;
  /** Why the last task came to nothing. */
  problem: string | undefined;

  constructor(readonly source: string) {}

  get isEmpty(): boolean {
    return !(this.run ?? this.search ?? this.quiz ?? this.remark ?? this.problem);
  }

  /** The failure of the run, or else of the default schedule. */
  get failure(): Failure | undefined {
    const error = this.search?.outcomes[0].error;
    if (this.run || this.quiz || !error?.at) return this.run?.failure;
    return { message: error.text, line: isTheScript(error.at.file) ? error.at.line : undefined };
  }

  show(run: Run | undefined, remark?: Results['remark']) {
    [this.run, this.remark, this.quiz] = [run, remark, undefined];
  }

  /** An outcome opens at its delay, and the default where it parts from the next. */
  replaysOf(outcome: Outcome): string[] {
    const other = this.search?.outcomes.find((each) => each !== outcome);
    return other ? [outcome.token, other.token] : [outcome.token];
  }

  async replay(outcome: Outcome, server: Server): Promise<Run> {
    const which = `outcome ${outcome.number} of ${this.search?.total}`;
    return new Run(await server.run(this.replaysOf(outcome)), which);
  }
}

export const run: Task = async (results, server) => {
  results.show(new Run(await server.run()));
  return results.failure ? 'code' : 'steps';
};

export const search: Task = async (results, server) => {
  results.search = await server.search();
  results.quiz = undefined;
  return 'outcomes';
};

export const searchOn: Task = async (results, server) => {
  results.search = await server.searchOn();
  // The numbers of the outcomes may have changed.
  if (results.run?.which) results.show(undefined);
  return 'outcomes';
};

export const replay =
  (outcome: Outcome): Task =>
  async (results, server) => {
    results.show(await results.replay(outcome, server));
    return 'steps';
  };

/** @param ask starts the task that checks the guess */
export const predict =
  (ask: (task: Task) => void): Task =>
  async (results, server) => {
    const usual = new Run(await server.run());
    const lines = linesOf(usual).map(({ text }) => text);
    const isFew = new Set(lines).size < 2;
    if (isFew || lines.length > MOST_LINES) {
      const text = isFew
        ? 'There is no order to predict: that takes two different lines on standard output.'
        : `It prints too much to predict: the most is ${MOST_LINES} lines.`;
      results.show(usual, { text, tone: 'promise' });
    } else {
      results.show(undefined);
      results.quiz = quiz(lines, (guess) => ask(check(guess, lines, usual)));
    }
    return 'code';
  };

const check =
  (guess: string[], lines: string[], usual: Run): Task =>
  async (results, server) => {
    let nearest = usual;
    if (agreement(guess, lines) < guess.length) {
      results.search ??= await server.search();
      const outcome = closest(guess, results.search);
      if (outcome && outcome.number > 1) nearest = await results.replay(outcome, server);
    }
    const wrong = mistake(guess, nearest);
    if (wrong) {
      [nearest.event, nearest.notices] = [wrong.event, [wrong]];
      results.show(nearest, wrong);
      return 'steps';
    }
    const text =
      nearest === usual
        ? 'Right: that is the order.'
        : 'Right: Node can print that order, after a delay. By default it prints another.';
    results.show(nearest, { text, tone: 'check' });
    return 'code';
  };
