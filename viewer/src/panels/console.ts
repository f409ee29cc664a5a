// What the program has printed, as a terminal shows it. Each row leads to the step that wrote it.
import { button, h, panel, refill } from '../dom';
import type { OutputLine } from '../model/format';
import { countUpTo } from '../model/lane';
import { screenOf, tailOf, type Row } from '../model/screen';
import type { State, Timeline } from '../model/timeline';
import type { Player } from '../player';
import { drawRow } from '../terminal';
import type { Panel } from './panel';

/** How many lines are shown on either side of the step. */
const WINDOW = 100;
const LONGEST_TO_COME = 1000;

const shorten = (text: string) =>
  text.length > LONGEST_TO_COME ? `${text.slice(0, LONGEST_TO_COME)} …\n` : text;

type Write = OutputLine & { at: number };

export function consolePanel(timeline: Timeline, player: Player): Panel {
  const { outputs, lines } = timeline;
  const scroller = h('div', { class: 'scroller' });
  const ahead = h('input', { type: 'checkbox' });
  const writeAt = (at: number): Write => ({ ...(lines[at] as OutputLine), at });
  let drawn = '';

  /** The rows of one write are one button. */
  function buttonsOf(rows: Row<Write>[], later = false): HTMLElement[] {
    const buttons: HTMLElement[] = [];
    rows.forEach(({ write: { at, stream }, runs }, i) => {
      if (rows[i - 1]?.write.at === at) return buttons.at(-1)?.append('\n', ...drawRow(runs));
      const attributes = {
        class: `write ${stream === 'stderr' ? 'stderr' : 'stdout'}${later ? ' later' : ''}`,
        'data-tone': timeline.subjectOf(at)?.about.queue ?? 'main',
        'data-key': String(at),
      };
      buttons.push(button(attributes, () => player.goToLine(at), ...drawRow(runs)));
    });
    return buttons;
  }

  function draw(printed: number) {
    const { writes, isCut } = tailOf(printed, (i) => writeAt(outputs[i]), WINDOW);
    const toCome = outputs
      .slice(printed, ahead.checked ? printed + WINDOW : printed)
      .map(writeAt)
      .map((write) => ({ ...write, text: shorten(write.text) }));
    const past = buttonsOf(screenOf(writes));
    const cut = isCut && h('p', { class: 'nothing' }, 'Earlier output is not shown.');
    refill(scroller, [cut, ...past, ...buttonsOf(screenOf(toCome), true)]);
    const last = past.at(-1);
    if (!last) return;
    const room = scroller.clientHeight * (ahead.checked ? 0.6 : 0.9);
    scroller.scrollTop = Math.min(last.offsetTop, last.offsetTop + last.offsetHeight - room);
  }

  function render({ at }: Pick<State, 'at'>) {
    const printed = countUpTo(outputs, at);
    const wanted = `${printed} ${ahead.checked} ${scroller.clientHeight}`;
    if (wanted !== drawn) draw(printed);
    drawn = wanted;
    for (const row of scroller.querySelectorAll('button')) {
      row.setAttribute('aria-current', row.dataset.key === String(at) ? 'step' : 'false');
    }
  }

  ahead.addEventListener('change', () => render(player));
  const choice = h('label', { class: 'choice aside' }, ahead, 'show what is to come');
  return { element: panel('console', 'Console', [choice], scroller), render };
}
