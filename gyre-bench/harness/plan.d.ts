import type { Results } from './results.mjs';

/** Node, or Gyre on one JDK. */
export interface Runtime {
  name: string;
  version: string;
  /** What goes before a script's path. */
  command: string[];
  /** Only Gyre has one. */
  jdk?: { home: string; name: string };
}

export interface Plan {
  runtimes: Runtime[];
  rounds: number;
  warmSeconds: number;
  smoke: boolean;
  queuesScript?: string;
  builtinsScript?: string;
  jobsFolder?: string;
}

export interface Suite {
  /** Roughly how long it takes on 2 cores with default settings. */
  seconds: number;
  measure(plan: Plan, results: Results): Promise<void>;
}

export interface Metric {
  work: string;
  unit: string;
  better: 'higher' | 'lower';
}
