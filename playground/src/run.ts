// One run of a script: its trace, what it printed, and whether and where it failed.
import { parse, type OutputLine } from '../../viewer/src/model/format';
import { withoutEscapes } from '../../viewer/src/model/screen';
import { Timeline } from '../../viewer/src/model/timeline';
import type { Notice } from '../../viewer/src/panels/narration';
import type { Traced } from './server';

/** The names that Job.java gives the script. */
export const isTheScript = (file: string | undefined) => /^main\.[jt]s$/.test(file ?? '');

export interface Failure {
  message: string;
  line?: number;
}

export class Run {
  readonly trace: string;
  readonly timeline: Timeline;
  event: number;
  notices: Notice[] = [];

  /** @param which such as "outcome 2 of 3", unless it is a plain run */
  constructor(
    { trace, event }: Traced,
    readonly which = '',
  ) {
    [this.trace, this.event] = [trace, event];
    this.timeline = new Timeline(parse(trace));
  }

  write = (index: number) => this.timeline.lines[this.timeline.outputs[index]] as OutputLine;

  get failure(): Failure | undefined {
    const { header, lines, failure } = this.timeline;
    const last = lines[failure ?? -1];
    if (last?.type !== 'limit' && last?.type !== 'error') return undefined;
    const message = last.type === 'limit' ? `${last.message}: ${last.diagnosis}.` : last.message;
    const isOwn = isTheScript(header.sources[last.source ?? -1]?.name);
    return { message: withoutEscapes(message), line: isOwn ? last.line : undefined };
  }
}
