// The lines of a trace, as docs/trace-format.md gives them.

export const QUEUES = ['nextTick', 'promise', 'timers', 'io', 'check', 'close'] as const;
export type Queue = (typeof QUEUES)[number];
export type Phase =
  'main' | 'pending' | 'poll' | 'check' | 'close' | 'timers' | 'beforeExit' | 'exit';

export interface Source {
  name: string;
  /** The shortest end of the name that tells it from the others. */
  short?: string;
  text: string;
}

/** One part of the report, in the recorder's words. */
export interface Section {
  key: string;
  title: string;
  note?: string;
  rows: ({ figure: string; text: string; value?: number; id?: number } & Place)[];
}

export interface Header {
  format?: string;
  version?: number;
  entry: string;
  clock: 'virtual' | 'real';
  sources: Source[];
  summary?: Section[];
  /** Of a further loop, such as "worker 1". */
  name?: string;
  /** How many earlier callbacks a ring has let go. */
  dropped?: number;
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
  again?: boolean;
  code?: [source: number, start: number, end: number];
}

/** One thing that keeps the loop alive: a callback, a handle, or with null nothing. */
export interface Keeper {
  alive?: number | null;
  handle?: string;
  opened?: [source: number, line: number];
}

export interface Frame {
  name: string;
  source: number;
  line: number;
  /** Where the function was added, if it is called as a listener. */
  listener?: { event: string } & Place;
}

export type PhaseLine = { type: 'phase'; phase: Phase; turn: number } & Keeper;
export type OutputLine = { type: 'output'; stream: 'stdout' | 'stderr'; text: string; id?: number };
export type LimitLine = { type: 'limit'; message: string; diagnosis: string } & Place;
export type DelayLine = { type: 'delay'; text: string; id?: number } & Place;
export type ErrorLine = Place & {
  type: 'error';
  origin: 'throw' | 'rejection';
  message: string;
  id?: number;
  handled?: boolean;
};
export type ExitLine = Place & {
  type: 'exit';
  code: number;
  reason: string;
  by?: string;
  message: string;
};

export type Line = { time?: number } & (
  | ({ type: 'wait' | 'enqueue' | 'hook' } & Description)
  | ({ type: 'begin' | 'end' | 'hookEnd' | 'cancel'; id: number; cut?: boolean } & Keeper)
  | PhaseLine
  | ({ type: 'call' } & Frame)
  | { type: 'line'; line: number }
  | { type: 'return' | 'skip' }
  | OutputLine
  | ErrorLine
  | LimitLine
  | DelayLine
  | ExitLine
);

export interface Trace {
  header: Header;
  lines: Line[];
  /** The traces of workers and other further loops. */
  loops: Trace[];
}

type Fields = Record<string, unknown>;

const VERSION = 1;

/** Reads the form in which Page.java embeds a large trace: numbers are steps from the last. */
function unpack(text: string): Fields[] {
  const packed: { shapes: { line: Fields; vary: string[] }[]; data: number[] } = JSON.parse(text);
  const { shapes, data } = packed;
  const last: Record<string, number> = { time: 0, id: 0, cause: 0, turn: 0, alive: 0 };
  // A copy that has all of its fields from the start is much quicker to make.
  for (const { line, vary } of shapes) for (const key of vary) line[key] = 0;
  const all = [];
  for (let at = 0; at < data.length;) {
    const { line, vary } = shapes[data[at++]];
    const made = vary.length > 0 ? { ...line } : line;
    for (const key of vary) {
      const value = (last[key] += data[at++]);
      made[key] = key === 'time' ? value / 1000 : value;
    }
    all.push(made);
  }
  return all;
}

function read(text: string): Fields[] {
  try {
    if (text.startsWith('{"packed":1,')) return unpack(text);
    // One call is several times as fast as one for each line.
    return JSON.parse(`[${text.replace(/\n\s*/g, ',')}]`);
  } catch {
    throw new Error(
      text.startsWith('{"type":"header"') ? 'It is truncated or damaged.' : 'It is not JSON Lines.',
    );
  }
}

/** The lines of further loops stand just before the last. */
function takeLoops(all: Fields[]): Trace[] {
  const from = all.findLastIndex((line, at) => at < all.length - 1 && line.type !== 'loop') + 1;
  const taken = all.splice(from, all.length - 1 - from);
  const loops = Map.groupBy(taken, ({ loop }) => loop).values();
  return [...loops].map((lines) => check(lines.map((line) => ({ ...line, type: line.is }))));
}

function check(all: Fields[]): Trace {
  const header = all.shift() as unknown as Header | undefined;
  if (header?.format !== 'gyre-trace') throw new Error('It does not start with a trace header.');
  if (header.version !== VERSION) {
    throw new Error(`It has format version ${header.version}, and this page reads ${VERSION}.`);
  }
  if (
    !header.sources.every((each) => typeof each?.name === 'string' && typeof each.text === 'string')
  ) {
    throw new Error('Its sources are damaged.');
  }
  if (all.at(-1)?.type !== 'exit') throw new Error('It is truncated: it has no exit line.');
  const loops = takeLoops(all);
  return { header, lines: all as Line[], loops };
}

/** Throws an Error that names the cause if the text is not a whole trace. */
export const parse = (text: string): Trace => check(read(text.trim()));
