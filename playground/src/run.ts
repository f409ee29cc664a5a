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
  // A script that does not parse is in no trace, and an I/O error has none of its lines on the
  // stack. Node's report places the first; the second belongs to the line that asked for the I/O.
  const report = output.findLast(({ stream }) => stream === 'stderr')?.text ?? '';
  const reported = Number(/^\S*\/main\.js:(\d+)\n/.exec(report)?.[1]) || undefined;
  const scheduled = lines.find((line) => 'label' in line && line.id === error.id);
  const line = lineOf(error) ?? reported ?? lineOf(scheduled);
  return { ...run, failure: { message: error.message, line } };
}
