// The outcomes of a search, side by side. The search page and the playground share this.
import { button, h, panel, type Child } from './dom';
import { withoutEscapes, screenOf, type Write } from './model/screen';
import { drawRow } from './terminal';

/** Words about a line of the program. */
export interface Remark {
  text: string;
  at?: { file: string; line: number; text: string };
  /** The other line of a race. */
  rival?: Remark['at'];
}

export interface PrintedLine extends Write {
  /** A departure is the first line that is not the default schedule's. A gap is Gyre's own words. */
  kind: 'output' | 'departure' | 'gap';
}

/** This and `Search` are as Cards.java writes them. */
export interface Outcome {
  /** Counted from 1. The first is the default schedule's. */
  number: number;
  fails: boolean;
  exitCode: number;
  /** Whether a page holds its trace. It has room for only so many. */
  picked: boolean;
  lines: PrintedLine[];
  error?: Remark;
  departure?: string;
  delays: Remark[];
  token: string;
}

export interface Search {
  verdict: string;
  ending: string;
  /** Whether more time could find more. */
  canGoOn: boolean;
  total: number;
  outcomes: Outcome[];
}

export interface Ways {
  /** Returns how to step through an outcome, if that can be done. */
  stepper(outcome: Outcome): (() => void) | undefined;
  /** What stands beside the headline. */
  action?: Child;
  showsTokens?: boolean;
}

export function exitBadge(code: number, fails = code !== 0): HTMLElement {
  const attributes = { class: 'badge', 'data-tone': fails ? 'failure' : 'check' };
  return h('span', attributes, `exit code ${code}`);
}

export const toneOf = ({ outcomes }: Search) =>
  outcomes.some(({ fails }) => fails) ? 'failure' : 'promise';

function printed({ lines, number }: Outcome): HTMLElement {
  const rows = screenOf(lines.map((line) => ({ ...line, text: `${line.text}\n` })));
  return h(
    'pre',
    { tabindex: '0', role: 'group', 'aria-label': `Output of outcome ${number}` },
    ...rows.map(({ write: { kind, stream, text }, runs }) =>
      kind === 'gap'
        ? h('i', {}, text)
        : h(kind === 'departure' ? 'mark' : 'div', { class: stream }, ...drawRow(runs)),
    ),
  );
}

const remark = ({ text, at, rival }: Remark): Child[] => [
  withoutEscapes(text),
  ...[at, rival].map(
    (site) => site && h('code', {}, h('b', {}, `${site.file}:${site.line}`), ' ', site.text),
  ),
];

function card(outcome: Outcome, ways: Ways): HTMLElement {
  const { number, error, departure, delays, fails } = outcome;
  const open = ways.stepper(outcome);
  const name = { class: 'action', 'aria-label': `Step through outcome ${number}` };
  const element = panel(
    'outcome',
    `Outcome ${number}`,
    [h('span', { class: 'aside' }, exitBadge(outcome.exitCode, fails))],
    printed(outcome),
    error && h('p', { class: 'explanation' }, ...remark(error)),
    h(
      'div',
      { class: 'why' },
      h(
        'p',
        {},
        number === 1
          ? 'The default schedule: nothing is delayed.'
          : withoutEscapes(departure ?? ''),
      ),
      delays.length > 0 && h('h3', {}, 'It happens when'),
      delays.length > 0 && h('ul', {}, ...delays.map((each) => h('li', {}, ...remark(each)))),
      ways.showsTokens &&
        h(
          'details',
          {},
          h('summary', {}, 'Token'),
          h('code', { class: 'token' }, `--replay ${outcome.token}`),
        ),
    ),
    open && h('footer', {}, button(name, open, 'Step through')),
  );
  return h('article', { 'data-tone': fails ? 'failure' : 'promise' }, element);
}

export function outcomesOf(search: Search, ways: Ways): HTMLElement {
  const { verdict, ending, outcomes, total } = search;
  const shown = outcomes.length < total && ` ${outcomes.length} outcomes are shown.`;
  // Failures are what one came for, and a long list would hide them.
  const rank = ({ number, fails }: Outcome) => (number === 1 ? 0 : fails ? 1 : 2);
  const ranked = outcomes.toSorted((a, b) => rank(a) - rank(b));
  return h(
    'div',
    { class: 'outcomes' },
    h(
      'div',
      { class: 'verdict', 'data-tone': toneOf(search) },
      h('div', {}, h('p', { class: 'headline' }, verdict), h('p', {}, ending, shown)),
      ways.action,
    ),
    h('div', { class: 'cards' }, ...ranked.map((outcome) => card(outcome, ways))),
  );
}
