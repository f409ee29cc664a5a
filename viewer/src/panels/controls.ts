// The buttons, the scrubber and the keys.
import { button, h, icon, tool } from '../dom';
import type { Player } from '../player';
import type { Panel } from './panel';

const SPEEDS = [0.5, 1, 2, 4, 8, 16];
const PLAY = 'M8 5v14l11-7z';
const PAUSE = 'M8 5v14M16 5v14';
const LINK =
  'M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1';

interface Move {
  name: string;
  key: string;
  path: string;
  go(player: Player): void;
}

const MOVES: Move[] = [
  { name: 'First step', key: 'Home', path: 'M6 5v14M18 5l-7 7 7 7', go: (p) => p.goTo(1) },
  {
    name: 'Previous callback',
    key: 'Shift+ArrowLeft',
    path: 'M12 6l-6 6 6 6M19 6l-6 6 6 6',
    go: (p) => p.byCallback(-1),
  },
  { name: 'Previous step', key: 'ArrowLeft', path: 'M15 5l-7 7 7 7', go: (p) => p.byStep(-1) },
  { name: 'Play', key: 'Space', path: PLAY, go: (p) => p.toggle() },
  { name: 'Next step', key: 'ArrowRight', path: 'M9 5l7 7-7 7', go: (p) => p.byStep(1) },
  {
    name: 'Next callback',
    key: 'Shift+ArrowRight',
    path: 'M5 6l6 6-6 6M12 6l6 6-6 6',
    go: (p) => p.byCallback(1),
  },
  { name: 'Last step', key: 'End', path: 'M18 5v14M6 5l7 7-7 7', go: (p) => p.goTo(p.last) },
];

/** A presenter's clicker sends these. */
const SYNONYMS: Record<string, string> = {
  ' ': 'Space',
  PageDown: 'ArrowRight',
  PageUp: 'ArrowLeft',
};

/** Returns which elements have their own use for a key. */
function keptBy(key: string): string {
  if (key === ' ') return '[type=search], button, select, summary, [type=checkbox]';
  return key.startsWith('Page') ? '.report, .finder' : '[type=search]';
}

export function handleKey(player: Player, event: KeyboardEvent) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = (event.shiftKey ? 'Shift+' : '') + (SYNONYMS[event.key] ?? event.key);
  const target = event.composedPath()[0] as Element;
  const move = MOVES.find((each) => each.key === key);
  if (!move || event.defaultPrevented || target.closest?.(keptBy(event.key))) return;
  event.preventDefault();
  move.go(player);
}

function speedChoice(player: Player): HTMLElement {
  const options = SPEEDS.map((speed) => h('option', { value: String(speed) }, `${speed}×`));
  const select = h('select', { 'aria-label': 'Speed' }, ...options);
  select.value = String(player.speed);
  select.addEventListener('change', () => (player.speed = Number(select.value)));
  return select;
}

function ownChoice(player: Player): HTMLElement {
  const box = h('input', { type: 'checkbox' });
  box.checked = player.onlyOwn;
  box.addEventListener('change', () => player.filter(box.checked));
  const title = 'Pass over the callbacks of built-ins and packages';
  return h('label', { class: 'choice', title }, box, 'only my code');
}

function linkButton(address: () => string): HTMLElement {
  const said = h('span', { class: 'toast', role: 'status' });
  async function copy() {
    try {
      await navigator.clipboard.writeText(address());
      said.textContent = 'Link copied';
    } catch {
      said.textContent = 'Copy the link from the address bar';
    }
    setTimeout(() => (said.textContent = ''), 2500);
  }
  return h('span', { class: 'share' }, tool('Copy a link to this step', LINK, copy), said);
}

export function controls(player: Player, link?: (step: number) => string): Panel {
  const buttons = MOVES.map(({ name, key, path, go }) => {
    const attributes = {
      class: path === PLAY ? 'tool play' : 'tool',
      'aria-label': name,
      'aria-keyshortcuts': key,
      title: `${name} (${key.replace('ArrowLeft', '←').replace('ArrowRight', '→')})`,
    };
    return button(attributes, () => go(player), icon(path));
  });
  const play = buttons[MOVES.findIndex(({ path }) => path === PLAY)];
  const scrubber = h('input', {
    type: 'range',
    min: '1',
    max: String(player.last),
    'aria-label': 'Step',
  });
  scrubber.addEventListener('input', () => player.goTo(scrubber.valueAsNumber));
  const position = h('span', { class: 'position' });
  const element = h(
    'footer',
    { class: 'controls' },
    h('div', { class: 'moves', role: 'group', 'aria-label': 'Move' }, ...buttons),
    scrubber,
    position,
    ownChoice(player),
    speedChoice(player),
    link && linkButton(() => link(player.step)),
  );
  return {
    element,
    render() {
      const [step, last] = [player.step, player.last].map((n) => n.toLocaleString('en'));
      scrubber.value = String(player.step);
      scrubber.setAttribute('aria-valuetext', `${step} of ${last}`);
      position.textContent = `${step} / ${last}`;
      play.setAttribute('aria-label', player.playing ? 'Pause' : 'Play');
      play.querySelector('path')?.setAttribute('d', player.playing ? PAUSE : PLAY);
    },
  };
}
