// The panel beside the editor: what came of the text that was last run.
import { button, h, panel, type Child } from '../../viewer/src/dom';
import { screenOf, tailOf } from '../../viewer/src/model/screen';
import { exitBadge, toneOf } from '../../viewer/src/outcomes';
import { drawRow } from '../../viewer/src/terminal';
import type { Results } from './results';
import type { Run } from './run';
import type { View } from './views';

const MOST_LINES = 1000;

const note = (text: string) => h('p', { class: 'nothing' }, text);

function printed(run: Run): Child[] {
  const { writes, isCut } = tailOf(run.timeline.outputs.length, run.write, MOST_LINES);
  const rows = screenOf(writes).map(({ runs }) => h('div', {}, ...drawRow(runs)));
  return [
    run.which && note(`This is ${run.which}.`),
    isCut && note('Earlier output is not shown.'),
    rows.length > 0 ? h('pre', {}, ...rows) : note('It printed nothing.'),
  ];
}

function contents({ run, quiz, search, problem, remark }: Results): Child[] {
  // A failure that has a line stands under that line, in the editor.
  const failure = problem ?? (run?.failure?.line === undefined ? run?.failure?.message : undefined);
  const parts = [
    failure && h('p', { class: 'explanation', role: 'alert' }, failure),
    quiz,
    remark && h('p', { class: 'verdict', 'data-tone': remark.tone }, remark.text),
    !quiz && search && h('p', { class: 'verdict', 'data-tone': toneOf(search) }, search.verdict),
    ...(run ? printed(run) : []),
  ];
  if (parts.some(Boolean)) return parts;
  return [note('What will it print, and in what order? Predict it, or run it.')];
}

export function outputPanel(show: (view: View) => void) {
  const title = h('span', { class: 'hint' });
  const ending = h('span', { class: 'aside' });
  const body = h('div', { class: 'scroller', tabindex: '0', role: 'log', 'aria-label': 'Printed' });
  const steps = button({ class: 'action' }, () => show('steps'), 'Step through this run');
  const outcomes = button({ class: 'action' }, () => show('outcomes'), 'See the outcomes');
  const element = panel(
    'output',
    'Output',
    [title, ending],
    body,
    h('footer', {}, steps, outcomes),
  );

  function render(results: Results) {
    title.textContent = results.quiz ? 'your prediction' : '';
    steps.hidden = !results.run;
    outcomes.hidden = !results.search || results.quiz !== undefined;
    body.replaceChildren(h('div', {}, ...contents(results)));
    body.scrollTop = 0;
  }

  /** An exit code would be taken for that of the text in the editor. */
  function mark({ run }: Results, isStale: boolean) {
    element.classList.toggle('stale', isStale);
    const old = h('span', { class: 'badge', 'data-tone': 'timers' }, 'before your edit');
    const code = run && exitBadge(run.timeline.exit.code);
    ending.replaceChildren(isStale ? old : (code ?? ''));
  }
  return { element, render, mark };
}
