// What the editor needs to know of a trace: what was printed, and whether and where it failed.
import { parse, type Line, type OutputLine } from '../../viewer/src/model/format';
import type { Traced } from './server';

/** The name that Sandbox.java gives the script. */
const FILE = 'main.js';

export interface Failure {
  message: string;
  line?: number;
}

export interface Run extends Traced {
  output: OutputLine[];
  exitCode: number;
  failure?: Failure;
}

export function readRun({ trace, event }: Traced): Run {
  const { header, lines } = parse(trace);
  const own = header.sources.findIndex(({ name }) => name === FILE);
  const lineOf = (line?: Line) =>
    line && 'source' in line && line.source === own ? line.line : undefined;
  const exit = lines.findLast((line) => line.type === 'exit');
  const limit = lines.findLast((line) => line.type === 'limit');
  const error = lines.findLast((line) => line.type === 'error');
  const output = lines.filter((line) => line.type === 'output');
  const run = { trace, event, output, exitCode: exit?.code ?? 0 };
  if (limit) {
    const message = `${limit.message}: ${limit.diagnosis}.`;
    return { ...run, failure: { message, line: lineOf(limit) } };
  }
  if (!error || exit?.reason !== 'error') return run;
  // A script that does not parse is in no trace, but Node's report of it names the line.
  const report = output.findLast(({ stream }) => stream === 'stderr')?.text ?? '';
  const reported = Number(/^\S*\/main\.js:(\d+)\n/.exec(report)?.[1]) || undefined;
  const line = lineOf(error) ?? reported ?? lineOf(failedIo(lines));
  return { ...run, failure: { message: error.message, line } };
}

/** An I/O error has none of the script on its stack. It ends the run in the I/O's own drain. */
function failedIo(lines: Line[]): Line | undefined {
  const ofPhases = new Map(
    lines.flatMap((line) =>
      line.type === 'enqueue' && line.queue !== 'nextTick' && line.queue !== 'promise'
        ? [[line.id, line] as const]
        : [],
    ),
  );
  const begun = lines.flatMap((line) => (line.type === 'begin' && ofPhases.get(line.id)) || []);
  const last = begun.at(-1);
  return last?.queue === 'io' ? last : undefined;
}
