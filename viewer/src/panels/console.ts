// What the program has printed. Each write leads to the step that made it.
import { button, h, panel } from '../dom';
import type { OutputLine } from '../model/format';
import { countUpTo, type State, type Timeline } from '../model/timeline';
import type { Player } from '../player';
import type { Panel } from './panel';

/** How many writes are shown on either side of the step, and how much of each. */
const WINDOW = 100;
const LONGEST = 5000;

/** Shows a control character as its symbol, so that an escape stays visible text. */
export const visible = (text: string) =>
  text.replace(/[^\P{Cc}\n\t]/gu, (char) => {
    const code = char.charCodeAt(0);
    return code < 32 ? String.fromCharCode(0x2400 + code) : '\ufffd';
  });

export function consolePanel(timeline: Timeline, player: Player): Panel {
  const { outputs, lines } = timeline;
  const scroller = h('div', { class: 'scroller' });
  const ahead = h('input', { type: 'checkbox' });
  const rows = new Map<number, HTMLElement>();
  let range = '';

  function makeRow(at: number): HTMLElement {
    const { text, stream, id } = lines[at] as OutputLine;
    const tone = (id === undefined ? undefined : timeline.callback(id).about.queue) ?? 'main';
    const shown = text.length > LONGEST ? `${text.slice(0, LONGEST)} …` : text.replace(/\n$/, '');
    const attributes = {
      class: `write ${stream === 'stderr' ? 'stderr' : 'stdout'}`,
      'data-tone': tone,
    };
    return button(attributes, () => player.goToLine(at), visible(shown) || ' ');
  }

  /** Rows that stay are left in place, so that one keeps the focus when it is pressed. */
  function showRange(from: number, to: number) {
    const wanted = outputs.slice(from, to);
    for (const [at, row] of rows) {
      if (wanted.includes(at)) continue;
      row.remove();
      rows.delete(at);
    }
    wanted.forEach((at, i) => {
      if (rows.has(at)) return;
      const row = makeRow(at);
      rows.set(at, row);
      scroller.insertBefore(row, scroller.children[i] ?? null);
    });
    note.textContent = from > 0 ? `${from.toLocaleString('en')} earlier writes are not shown` : '';
  }

  function render(state: State) {
    const printed = countUpTo(outputs, state.at);
    const [from, to] = [Math.max(0, printed - WINDOW), printed + (ahead.checked ? WINDOW : 0)];
    const moved = range !== `${printed} ${to}`;
    range = `${printed} ${to}`;
    if (moved) showRange(from, to);
    for (const [at, row] of rows) {
      row.classList.toggle('later', at > state.at);
      row.setAttribute('aria-current', at === state.at ? 'step' : 'false');
    }
    const last = rows.get(outputs[printed - 1]);
    if (moved && last) {
      const end =
        last.offsetTop + last.offsetHeight - scroller.clientHeight * (ahead.checked ? 0.6 : 0.9);
      scroller.scrollTop = Math.min(last.offsetTop, end);
    }
  }

  const note = h('span', { class: 'aside' });
  ahead.addEventListener('change', () => render(timeline.stateAt(player.at)));
  const heading = [note, h('label', {}, ahead, 'show what is to come')];
  return { element: panel('console', 'Console', heading, scroller), render };
}
