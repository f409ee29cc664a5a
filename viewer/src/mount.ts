// The viewer's entry: shows a trace in any element, without touching the page around it.
import { button, h, icon } from './dom';
import { explain } from './model/explain';
import { millis } from './model/names';
import { Timeline } from './model/timeline';
import { animate } from './motion';
import { causesPanel } from './panels/causes';
import { consolePanel } from './panels/console';
import { controls, handleKey } from './panels/controls';
import { loopPanel } from './panels/loop';
import type { Panel } from './panels/panel';
import { sourcePanel } from './panels/source';
import { stackPanel } from './panels/stack';
import { waitingPanel } from './panels/waiting';
import { Player } from './player';
import layout from './styles/layout.css';
import loop from './styles/loop.css';
import panels from './styles/panels.css';
import theme from './styles/theme.css';

export interface Options {
  /** The step to open at, counted from 1. */
  step?: number;
  /** Without `step`: the index of the line to open at, counted from 0 after the header. */
  event?: number;
  /** Where keys are heard. By default, only while the focus is in the viewer. */
  keyboard?: EventTarget;
  /** Returns the address of a step. Without it there is no button to copy one. */
  link?: (step: number) => string;
  onStep?: (step: number) => void;
  /** The heading. By default, the name of the main script. */
  title?: string;
  /** Leaves out the logo and the theme button, and takes the color-scheme of the page around it. */
  embedded?: boolean;
  /** The traces to choose from, if there are several. */
  tabs?: { title: string; selected: boolean; select: () => void }[];
}

export interface Viewer {
  readonly title: string;
  readonly steps: number;
  goTo(step: number): void;
  destroy(): void;
}

export const LOGO = 'M12 12a2 2 0 0 1 3-2c3 2 1 7-3 7-6 0-8-7-4-11 5-5 14-1 13 7-1 7-8 10-14 7';
export const HALF_MOON = 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18v18M12 8l7-2M12 13l9-3M12 18l8-3';
const SLIDE_MILLIS = 450;

/**
 * Shows a trace in `element`, which should have a height.
 * @param trace the JSON Lines of `gyre trace --json`
 * @throws an Error that names the cause, if that is not a whole trace
 */
export function mount(element: HTMLElement, trace: string, options: Options = {}): Viewer {
  const timeline = new Timeline(trace);
  const player = new Player(timeline, options.step ?? timeline.stepOf(options.event ?? 0), moved);
  const root = h('div', { class: options.embedded ? 'gyre embedded' : 'gyre', tabindex: '-1' });
  const top = [banner(timeline, root, options), narration(timeline, player)];
  const middle = [sourcePanel, stackPanel, waitingPanel, loopPanel, consolePanel, causesPanel].map(
    (make) => make(timeline, player),
  );
  const bottom = controls(player, options.link);
  const main = h('main', {}, ...middle.map((each) => each.element));
  root.append(...top.map((each) => each.element), main, bottom.element);

  let shown = player.step;
  function render() {
    const state = timeline.stateAt(player.at);
    for (const each of [...top, ...middle, bottom]) each.render(state);
  }
  function moved() {
    const near = Math.abs(player.step - shown) <= 12 && player.step !== shown;
    shown = player.step;
    animate(root, near ? Math.min(SLIDE_MILLIS, player.stepMillis * 0.8) : 0, render);
    options.onStep?.(player.step);
  }

  const shell = h('div');
  const shadow = shell.attachShadow({ mode: 'open' });
  // Unlike a style element, this needs no leave from the page's content security policy.
  const styles = new CSSStyleSheet();
  styles.replaceSync(theme + layout + panels + loop);
  shadow.adoptedStyleSheets = [styles];
  shadow.append(root);
  element.replaceChildren(shell);
  const listening = new AbortController();
  const keyboard = options.keyboard ?? root;
  keyboard.addEventListener('keydown', (key) => handleKey(player, key as KeyboardEvent), listening);
  const resizes = new ResizeObserver(() => requestAnimationFrame(render));
  resizes.observe(root);
  render();
  return {
    title: timeline.header.entry,
    steps: player.last,
    goTo: (step) => player.goTo(step),
    destroy() {
      player.pause();
      listening.abort();
      resizes.disconnect();
      shell.remove();
    },
  };
}

function banner(
  { header }: Timeline,
  root: HTMLElement,
  { tabs = [], embedded, title = header.entry }: Options,
): Panel {
  const [clock, turn] = [h('b'), h('b')];
  const flipTheme = () => {
    const dark = matchMedia('(prefers-color-scheme: dark)').matches;
    root.dataset.theme =
      (root.dataset.theme ?? (dark ? 'dark' : 'light')) === 'dark' ? 'light' : 'dark';
  };
  const choices = tabs.map(({ title, selected, select }) =>
    button({ class: 'tab', 'aria-pressed': String(selected) }, select, title),
  );
  const element = h(
    'header',
    { class: 'banner' },
    !embedded && h('span', { class: 'logo' }, icon(LOGO), 'Gyre'),
    h('h1', {}, title),
    tabs.length > 1 && h('nav', { 'aria-label': 'Traces' }, ...choices),
    h('p', { class: 'gauge turn' }, h('span', {}, 'turn '), turn),
    h('p', { class: 'gauge clock' }, h('span', {}, `${header.clock} time `), clock),
    !embedded &&
      button(
        { class: 'tool', 'aria-label': 'Switch between light and dark' },
        flipTheme,
        icon(HALF_MOON),
      ),
  );
  return {
    element,
    render(state) {
      clock.textContent = millis(state.time);
      turn.textContent = state.phase.turn.toLocaleString('en');
    },
  };
}

function narration(timeline: Timeline, player: Player): Panel {
  const { limit, lines } = timeline;
  const sentence = h('p', { class: 'sentence', role: 'status' });
  const warning =
    limit &&
    button(
      { class: 'warning' },
      () => player.goToLine(limit.at),
      `${limit.line.message}: ${limit.line.diagnosis}.`,
    );
  const element = h(
    'section',
    { class: 'narration', 'aria-label': 'What happens now' },
    sentence,
    warning,
  );
  return {
    element,
    render(state) {
      const line = lines[state.at];
      const failed =
        line.type === 'error' ||
        line.type === 'limit' ||
        (line.type === 'output' && line.stream === 'stderr') ||
        (line.type === 'exit' && line.code !== 0);
      const about =
        'id' in line && line.id !== undefined ? timeline.callback(line.id) : state.running.at(-1);
      element.dataset.tone = failed ? 'failure' : (about?.about.queue ?? 'main');
      if (warning) warning.hidden = line.type === 'limit';
      // Playing would bury a screen reader in sentences.
      sentence.setAttribute('aria-live', player.playing ? 'off' : 'polite');
      sentence.textContent = explain(timeline, state);
    },
  };
}
