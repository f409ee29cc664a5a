type RunnerName = 'node' | 'mocha' | 'jest' | 'vitest';

/** A command in a script of package.json that starts a runner. */
interface RunnerCall {
  runner: RunnerName;
  args: string[];
  /** Node's own flags, and the modules that they load first. */
  flags: string[];
  env: Record<string, string>;
}

/** Test files that one runner runs with the same settings, which JSON can carry. */
interface FileGroup {
  files: string[];
  settings: any;
}

interface Planner {
  /** `choose` is given the files that the configuration names, and returns those to run. */
  plan(call: RunnerCall, choose: (found: string[]) => string[]): Promise<FileGroup[]>;
}

/** Runs the wanted tests of a file that it evaluates anew. */
type RunPass = () => Promise<void>;

interface Driver {
  open(file: string, settings: any): Promise<RunPass>;
}

/** A text, and what is to replace parts of it. */
type Edit = [start: number, end: number, text: string];
