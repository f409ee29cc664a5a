// The lines of a trace, as docs/trace-format.md gives them.

export const QUEUES = ['nextTick', 'promise', 'timers', 'io', 'check', 'close'] as const;
export type Queue = (typeof QUEUES)[number];
export type Phase =
  'main' | 'pending' | 'poll' | 'check' | 'close' | 'timers' | 'beforeExit' | 'exit';

export interface Source {
  name: string;
  text: string;
}

export interface Header {
  format?: string;
  version?: number;
  entry: string;
  clock: 'virtual' | 'real';
  sources: Source[];
}

export interface Place {
  source?: number;
  line?: number;
}

export interface Description extends Place {
  id: number;
  queue?: Queue | 'main';
  kind: string;
  name: string;
  label: string;
  cause?: number;
  delay?: number;
  code?: [source: number, start: number, end: number];
}

export type PhaseLine = {
  type: 'phase';
  phase: Phase;
  turn: number;
  alive?: number;
  handle?: string;
};
export type OutputLine = { type: 'output'; stream: 'stdout' | 'stderr'; text: string; id?: number };
export type LimitLine = { type: 'limit'; message: string; diagnosis: string } & Place;

export type Line = { time?: number } & (
  | ({ type: 'wait' | 'enqueue' | 'hook' } & Description)
  | { type: 'begin' | 'end' | 'hookEnd' | 'cancel'; id: number }
  | PhaseLine
  | { type: 'call'; name: string; source: number; line: number }
  | { type: 'line'; line: number }
  | { type: 'return' | 'skip' }
  | OutputLine
  | ({ type: 'error'; origin: 'throw' | 'rejection'; message: string; id?: number } & Place)
  | LimitLine
  | { type: 'exit'; code: number; reason: string; message: string }
);

const VERSION = 1;

/** Throws an Error that names the cause if the text is not a whole trace. */
export function parse(text: string): { header: Header; lines: Line[] } {
  const trimmed = text.trim();
  let all: unknown[];
  try {
    // One call is several times as fast as one for each line.
    all = JSON.parse(`[${trimmed.replace(/\n\s*/g, ',')}]`);
  } catch {
    throw new Error(
      trimmed.startsWith('{"type":"header"')
        ? 'It is truncated or damaged.'
        : 'It is not JSON Lines.',
    );
  }
  const header = all.shift() as Header | undefined;
  if (header?.format !== 'gyre-trace') throw new Error('It does not start with a trace header.');
  if (header.version !== VERSION) {
    throw new Error(`It has format version ${header.version}, and this page reads ${VERSION}.`);
  }
  if (
    !header.sources.every((each) => typeof each?.name === 'string' && typeof each.text === 'string')
  ) {
    throw new Error('Its sources are damaged.');
  }
  const lines = all as Line[];
  if (lines.at(-1)?.type !== 'exit') throw new Error('It is truncated: it has no exit line.');
  return { header, lines };
}
