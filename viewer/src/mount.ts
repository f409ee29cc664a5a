// The viewer's entry: shows a trace in any element, without touching the page around it.
import { adoptStyles, h } from './dom';
import { parse } from './model/format';
import { Timeline } from './model/timeline';
import { animate } from './motion';
import { banner, choices } from './panels/banner';
import { causesPanel } from './panels/causes';
import { chartPanel } from './panels/chart';
import { consolePanel } from './panels/console';
import { controls, handleKey } from './panels/controls';
import { finderPanel } from './panels/finder';
import { loopPanel } from './panels/loop';
import { narration, type Notice } from './panels/narration';
import type { Panel } from './panels/panel';
import { reportPanel } from './panels/report';
import { sourcePanel } from './panels/source';
import { stackPanel } from './panels/stack';
import { waitingPanel } from './panels/waiting';
import { Player } from './player';
import answers from './styles/answers.css';
import layout from './styles/layout.css';
import loop from './styles/loop.css';
import panels from './styles/panels.css';
import theme from './styles/theme.css';
import widgets from './styles/widgets.css';

export interface Options {
  /** The step to open at, counted from 1. */
  step?: number;
  /** Without `step`: the index of the line to open at, counted from 0 after the header. */
  event?: number;
  /** Where keys are heard. By default, only while the focus is in the viewer. */
  keyboard?: EventTarget;
  /** Returns whether a key is the viewer's just now. */
  hears?: (key: string) => boolean;
  /** Returns the address of a step. Without it there is no button to copy one. */
  link?: (step: number) => string;
  onStep?: (step: number) => void;
  /** The heading. By default, the name of the main script. */
  title?: string;
  /** Leaves out the logo and the theme button. */
  embedded?: boolean;
  /** What to say of the run at every step. */
  notices?: Notice[];
}

/** Its steps are those of the first loop, whichever is shown. */
export interface Viewer {
  readonly title: string;
  readonly steps: number;
  readonly step: number;
  goTo(step: number): void;
  pause(): void;
  focus(): void;
  destroy(): void;
}

type View = 'queues' | 'timeline' | 'report';

const VIEWS: [View, string][] = [
  ['queues', 'Queues'],
  ['timeline', 'Timeline'],
  ['report', 'Report'],
];
const SLIDE_MILLIS = 450;

/** The panels of one loop. */
function scene(timeline: Timeline, root: HTMLElement, options: Options) {
  const opening = options.event ?? timeline.delays[0] ?? 0;
  const player = new Player(timeline, options.step ?? timeline.stepOf(opening), moved);
  const source = sourcePanel(timeline);
  const finder = finderPanel(timeline, player, render);
  const [console, causes] = [consolePanel(timeline, player), causesPanel(timeline, player)];
  const queues = [stackPanel, waitingPanel, loopPanel].map((make) => make(timeline, player));
  const views: Record<View, Panel[]> = {
    queues: [source, ...queues, console, causes],
    timeline: [finder, chartPanel(timeline, player, finder), source, causes],
    report: [reportPanel(timeline, player, source.point), source, causes],
  };
  const main = h('main');
  const [top, bottom] = [
    narration(timeline, player, options.notices ?? []),
    controls(player, options.link),
  ];
  let shown: Panel[] = [];
  let last = player.step;

  function render() {
    const state = timeline.stateAt(player.at);
    for (const each of shown) each.render(state);
  }
  function moved() {
    const near = Math.abs(player.step - last) <= 12 && player.step !== last;
    last = player.step;
    animate(root, near ? Math.min(SLIDE_MILLIS, player.stepMillis * 0.8) : 0, render);
    options.onStep?.(player.step);
  }
  function show(view: View, header: Panel) {
    main.dataset.view = view;
    main.replaceChildren(...views[view].map(({ element }) => element));
    // The header stays where it is, since the focus is in it.
    while (header.element.nextSibling) header.element.nextSibling.remove();
    root.append(top.element, main, bottom.element);
    shown = [header, top, ...views[view], bottom];
    render();
  }
  return { player, finder, render, show };
}

/**
 * Shows a trace in `element`, which should have a height. It takes the page's color-scheme.
 * @param trace the JSON Lines of `gyre trace --json`
 * @throws an Error that names the cause, if that is not a whole trace
 */
export function mount(
  element: HTMLElement,
  trace: string | Timeline,
  options: Options = {},
): Viewer {
  const timeline = typeof trace === 'string' ? new Timeline(parse(trace)) : trace;
  const root = h('div', { class: 'gyre', tabindex: '-1' });
  const scenes = [scene(timeline, root, options)];
  const { player } = scenes[0];
  let [current, view] = [scenes[0], 'queues' as View];

  const views = choices('View', VIEWS, view, (chosen) => current.show((view = chosen), header));
  const names = timeline.loops.map(({ header }, i) => header.name ?? `loop ${i + 2}`);
  const loops = choices('Loop', [...['main thread', ...names].entries()], 0, (index) => {
    current.player.pause();
    current = scenes[index] ??= scene(new Timeline(timeline.loops[index - 1]), root, {});
    current.show(view, header);
  });
  const ways = names.length > 0 ? [views.element, loops.element] : [views.element];
  const title = options.title ?? timeline.header.entry;
  const header = banner(timeline, title, options.embedded ?? false, ways);

  function hear(event: KeyboardEvent) {
    if (options.hears?.(event.key) === false) return;
    const isTyped = (event.composedPath()[0] as Element).matches?.('[type=search]');
    if (event.key !== '/' || isTyped) return handleKey(current.player, event);
    event.preventDefault();
    views.select('timeline');
    current.finder.focus();
  }

  const shell = h('div');
  const shadow = shell.attachShadow({ mode: 'open' });
  adoptStyles(shadow, theme, widgets, panels, layout, loop, answers);
  shadow.append(root);
  root.append(header.element);
  element.replaceChildren(shell);
  const listening = new AbortController();
  (options.keyboard ?? root).addEventListener('keydown', hear as EventListener, listening);
  const resizes = new ResizeObserver(() => requestAnimationFrame(() => current.render()));
  resizes.observe(root);
  current.show(view, header);
  return {
    title: timeline.header.entry,
    steps: player.last,
    get step() {
      return player.step;
    },
    goTo(step) {
      if (current !== scenes[0]) loops.select(0);
      player.goTo(step);
    },
    pause: () => current.player.goTo(current.player.step),
    focus: () => root.focus({ preventScroll: true }),
    destroy() {
      current.player.pause();
      listening.abort();
      resizes.disconnect();
      shell.remove();
    },
  };
}
