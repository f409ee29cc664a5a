// The timeline: a track for the phases, for each queue and for the output. It zooms and pans.
import { h, panel, tool } from '../dom';
import { Axis } from '../model/axis';
import { QUEUES, type PhaseLine } from '../model/format';
import { millis, title, where } from '../model/names';
import { wordsAt } from '../model/search';
import type { Timeline } from '../model/timeline';
import type { Player } from '../player';
import type { Finder } from './finder';
import type { Panel } from './panel';

const TRACKS = ['phase', 'main', ...QUEUES, 'output'];
const NAMES: Record<string, string> = { io: 'I/O' };
/** In pixels. Bars that would be thinner and touch are drawn as one. */
const THINNEST = 3;
const TICK_EVERY = 130;

interface Bar {
  at: number;
  end: number;
  left: number;
  right: number;
  count: number;
  faint: boolean;
}

export function chartPanel(timeline: Timeline, player: Player, finder: Finder): Panel {
  const { header, lines, begins, phases, outputs } = timeline;
  const tracks = TRACKS.map((name) => h('div', { class: 'bars', 'data-tone': name }));
  const [ruler, needle] = [h('div', { class: 'ruler' }), h('i', { class: 'needle' })];
  const label = 'The run from left to right. Plus and minus zoom, and the arrows step.';
  const attributes = { class: 'plot', tabindex: '0', role: 'img', 'aria-label': label };
  const plot = h('div', attributes, ruler, ...tracks, needle);
  const scale = h('span', { class: 'aside' });
  const byTime = h('input', { type: 'checkbox' });
  byTime.checked = header.clock === 'real';
  let axis = new Axis(timeline, byTime.checked);
  let drawn: unknown[] = [];

  function layOut(width: number): Bar[][] {
    const bars = TRACKS.map((): Bar[] => []);
    function add(track: string, at: number, end: number) {
      const [from, to] = [axis.share(at) * width, axis.share(end) * width];
      if (from > width || to < 0) return;
      const left = Math.max(0, Math.min(from, width - THINNEST));
      const right = Math.max(left + THINNEST, Math.min(to, width));
      const faint = track !== 'phase' && finder.matches?.has(at) === false;
      const row = bars[TRACKS.indexOf(track)];
      const last = row.at(-1);
      const isThin = to - from < THINNEST;
      const joins = last && isThin && left < last.right && last.right - last.left < 3 * THINNEST;
      if (!joins) return void row.push({ at, end, left, right, count: 1, faint });
      Object.assign(last, { right: Math.max(last.right, right), count: last.count + 1 });
      if (last.faint && !faint) Object.assign(last, { at, end, faint });
    }
    for (const i of axis.within(phases)) add('phase', phases[i], phases[i + 1] ?? lines.length);
    for (const i of axis.within(begins)) {
      const at = begins[i];
      const { about, ended, isOwn } = timeline.callback((lines[at] as { id: number }).id);
      if (isOwn || !player.onlyOwn) add(about.queue ?? 'main', at, ended);
    }
    for (const i of axis.within(outputs))
      add('output', outputs[i], outputs[i] + (axis.byTime ? 0 : 1));
    return bars;
  }

  function draw({ at, end, left, right, count, faint }: Bar): HTMLElement {
    const about = lines[at].type === 'output' ? undefined : timeline.subjectOf(at)?.about;
    const name = about
      ? title(header, about)
      : (wordsAt(timeline, at) ?? (lines[at] as PhaseLine).phase);
    const took = timeline.timeAt(Math.min(end, lines.length - 1)) - timeline.timeAt(at);
    const facts = [name, about && where(header, about), took > 0 && millis(took)];
    const hint = facts.filter(Boolean).join(' · ') + (count > 1 ? `, and ${count - 1} more` : '');
    const marks = { class: faint ? 'bar faint' : 'bar', title: hint, 'data-at': String(at) };
    const bar = h('span', marks, right - left > 30 && count === 1 && name);
    Object.assign(bar.style, { left: `${left}px`, width: `${right - left}px` });
    return bar;
  }

  function redraw() {
    const width = plot.clientWidth;
    needle.style.left = `${axis.share(player.at) * 100}%`;
    const wanted = [width, axis, axis.from, axis.span, player.onlyOwn, finder.matches];
    if (wanted.every((each, i) => each === drawn[i])) return;
    drawn = wanted;
    layOut(width).forEach((bars, i) => tracks[i].replaceChildren(...bars.map(draw)));
    const ticks = Math.max(2, Math.floor(width / TICK_EVERY));
    const tick = (_: unknown, i: number) => h('span', {}, millis(axis.timeAt(i / ticks)));
    ruler.replaceChildren(...Array.from({ length: ticks }, tick));
    scale.textContent = `${Math.round(axis.magnification).toLocaleString('en')}×`;
  }

  function zoom(factor: number, share = Math.max(0, Math.min(1, axis.share(player.at)))) {
    axis.zoom(factor, share);
    redraw();
  }
  const showAll = () => (axis.showAll(), redraw());
  const pan = (pixels: number) => (axis.pan(pixels / plot.clientWidth), redraw());

  plot.addEventListener('wheel', (event) => {
    event.preventDefault();
    const { left, width } = plot.getBoundingClientRect();
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) pan(event.deltaX);
    else zoom(2 ** (-event.deltaY / 200), (event.clientX - left) / width);
  });
  let drag: { x: number; moved: number; at: string | undefined } | undefined;
  plot.addEventListener('pointerdown', ({ clientX, target, pointerId }) => {
    drag = { x: clientX, moved: 0, at: (target as HTMLElement).dataset.at };
    plot.setPointerCapture(pointerId);
  });
  plot.addEventListener('pointermove', ({ clientX }) => {
    if (!drag) return;
    pan(drag.x - clientX);
    drag = { ...drag, x: clientX, moved: drag.moved + Math.abs(drag.x - clientX) };
  });
  plot.addEventListener('pointerup', () => {
    if (drag?.at && drag.moved < 5) player.goToLine(Number(drag.at));
  });
  plot.addEventListener('lostpointercapture', () => (drag = undefined));
  byTime.addEventListener('change', () => {
    axis = new Axis(timeline, byTime.checked);
    redraw();
  });

  const names = TRACKS.map((name) => h('span', { 'data-tone': name }, NAMES[name] ?? name));
  const element = panel(
    'chart',
    'Timeline',
    [
      h(
        'label',
        { class: 'choice', title: 'Otherwise each step has the same room' },
        byTime,
        'by the clock',
      ),
      scale,
      tool('Zoom out', 'M5 12h14', () => zoom(1 / 2)),
      tool('Zoom in', 'M5 12h14M12 5v14', () => zoom(2)),
      tool('Show the whole run', 'M8 8l-4 4 4 4M16 8l4 4-4 4M4 12h16', showAll),
    ],
    h('div', { class: 'tracks' }, h('div', { class: 'names' }, h('span'), ...names), plot),
  );
  element.addEventListener('keydown', ({ key, ctrlKey, metaKey }) => {
    const factor = { '+': 2, '=': 2, '-': 1 / 2, '0': 0 }[key];
    if (factor !== undefined && !ctrlKey && !metaKey) zoom(factor);
  });
  let followed = -1;
  return {
    element,
    render({ at }) {
      if (at !== followed) axis.bringIntoView((followed = at));
      redraw();
    },
  };
}
