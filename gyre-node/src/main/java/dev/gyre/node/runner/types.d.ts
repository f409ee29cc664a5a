type TestOptions = Record<string, any>;
type TestHookKind = 'before' | 'after' | 'beforeEach' | 'afterEach';
type TestFailure = Error & { code: string; failureType: string; cause: any };
type TestPlace = { line: number; column: number; file: string };
type TestEvent = { type: string; data: Record<string, any> };

/** How a run of tests goes, as flags or the options of run() say. */
interface TestSettings {
  cwd: string;
  timeout: number;
  concurrency: number;
  /** Whether tests that are not marked `only` are left out even if none is marked. */
  only: boolean;
  /** Whether the mark counts at all. */
  heedsOnly: boolean;
  namePatterns?: RegExp[];
  skipPatterns?: RegExp[];
  /** Leaves out further tests and suites. */
  wants?: (node: any) => boolean;
  /** Tells the time in nanoseconds, for durations. */
  now: () => bigint;
  /** Whether to find out where each test is declared, which is slow. */
  hasPlaces: boolean;
  forceExit: boolean;
  globalSetup?: string;
  reruns?: InstanceType<typeof import('./reruns').Reruns>;
}
