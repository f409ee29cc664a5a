// The panel beside the editor: what the last run printed, and how it ended.
import { button, h, panel } from '../../viewer/src/dom';
import { visible } from '../../viewer/src/panels/console';
import type { Run } from './run';

const MOST_WRITES = 1000;

export function exitBadge(code: number): HTMLElement {
  const tone = code === 0 ? 'check' : 'failure';
  return h('span', { class: 'badge', 'data-tone': tone }, `exit code ${code}`);
}

export function outputPanel(stepThrough: () => void) {
  const title = h('span', { class: 'hint' });
  const ending = h('span', { class: 'aside' });
  const body = h('div', { class: 'scroller', tabindex: '0', role: 'log', 'aria-label': 'Printed' });
  const footer = h('footer', {}, button({ class: 'action' }, stepThrough, 'Step through this run'));

  function render(run: Run | undefined, which: string) {
    title.textContent = which;
    footer.hidden = !run;
    ending.replaceChildren(run ? exitBadge(run.exitCode) : '');
    const writes = (run?.output ?? [])
      .slice(-MOST_WRITES)
      .map(({ stream, text }) => h('span', { class: stream }, visible(text)));
    const hidden = (run?.output.length ?? 0) - writes.length;
    const note = !run
      ? 'What will it print, and in what order? Make a guess, then run it.'
      : writes.length === 0
        ? 'It printed nothing.'
        : hidden > 0 && `${hidden.toLocaleString('en')} earlier writes are not shown.`;
    body.replaceChildren(note ? h('p', { class: 'nothing' }, note) : '', h('pre', {}, ...writes));
  }
  return { element: panel('output', 'Output', [title, ending], body, footer), render };
}
