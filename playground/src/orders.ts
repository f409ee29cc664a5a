// Every order of a script, side by side.
import { button, h, panel } from '../../viewer/src/dom';
import { visible } from '../../viewer/src/panels/console';
import { exitBadge } from './output';
import type { Order, Orders, Remark } from './server';

const MOST_LINES = 200;

const count = (amount: number, noun: string) =>
  `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;

const linesOf = (text: string) => (text === '' ? [] : text.replace(/\n$/, '').split('\n'));

export function headline({ outcomes, exhaustive }: Orders): string {
  const failing = outcomes.filter((order) => order.exitCode !== 0).length;
  const found = exhaustive
    ? outcomes.length === 1
      ? 'Only one order is possible'
      : `${count(outcomes.length, 'order')} are possible`
    : `${count(outcomes.length, 'order')} found so far`;
  if (failing === 0) return `${found}.`;
  if (outcomes.length === 1) return `${found}, and it fails.`;
  return `${found}, and ${failing} of them ${failing === 1 ? 'fails' : 'fail'}.`;
}

/** Shows the lines around the first that differs from the default order, and marks that one. */
function excerpt({ departsAt }: Order, stream: 'stdout' | 'stderr', text: string) {
  const lines = linesOf(text);
  const parting = departsAt?.stream === stream ? departsAt.line - 1 : -1;
  const from = parting < MOST_LINES ? 0 : parting - 5;
  const shown = lines.slice(from, from + MOST_LINES);
  const after = lines.length - from - shown.length;
  const gap = (amount: number) => amount > 0 && h('i', {}, `… ${count(amount, 'line')}`);
  const row = (line: string, i: number) =>
    h(from + i === parting ? 'mark' : 'span', { class: stream }, visible(line) || ' ');
  return [gap(from), ...shown.map(row), gap(after)];
}

function printed(order: Order): HTMLElement {
  return h(
    'pre',
    { tabindex: '0' },
    order.stdout + order.ownStderr === '' && h('i', {}, 'It prints nothing.'),
    ...excerpt(order, 'stdout', order.stdout),
    ...excerpt(order, 'stderr', order.ownStderr),
  );
}

/** Returns a sentence, and the line of the script that it is about. */
function remark({ text, at }: Remark, source: string[]): (string | HTMLElement)[] {
  const line = at && source[at.line - 1]?.trim();
  return [visible(text), line ? h('code', {}, h('b', {}, String(at.line)), line) : ''];
}

function card(order: Order, index: number, source: string[], open: () => void) {
  const { error, errorAt, delays } = order;
  const causes = delays.length > 0 ? delays : [{ text: 'Nothing is delayed.', at: null }];
  const name = `Step through order ${index + 1}`;
  const element = panel(
    'order',
    `Order ${index + 1}`,
    [h('span', { class: 'aside' }, exitBadge(order.exitCode))],
    printed(order),
    error !== null &&
      h('p', { class: 'explanation' }, ...remark({ text: error, at: errorAt }, source)),
    h(
      'ul',
      { 'aria-label': 'Cause' },
      ...causes.map((cause) => h('li', {}, ...remark(cause, source))),
    ),
    h('footer', {}, button({ class: 'action', 'aria-label': name }, open, 'Step through')),
  );
  element.dataset.tone = order.exitCode === 0 ? 'promise' : 'failure';
  return element;
}

export function ordersOf(
  found: Orders,
  source: string,
  open: (index: number) => void,
): HTMLElement[] {
  const { outcomes } = found;
  const lines = source.split('\n');
  const fails = outcomes.some((order) => order.exitCode !== 0);
  const marked = outcomes.length > 1 ? ' A marked line is where one parts from order 1.' : '';
  return [
    h(
      'div',
      { class: 'verdict', 'data-tone': fails ? 'failure' : 'promise' },
      h('p', { class: 'headline' }, headline(found)),
      h('p', {}, found.summary.replace(/^.*?\. /, ''), marked),
    ),
    h('div', { class: 'cards' }, ...outcomes.map((o, i) => card(o, i, lines, () => open(i)))),
  ];
}
