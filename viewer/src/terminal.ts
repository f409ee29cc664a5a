// Draws a row of a terminal's screen. Its text stays text.
import { h } from './dom';
import type { Run, Style } from './model/screen';

/** The theme's own colours, which can be read on its paper. Black and white follow the theme. */
const PALETTE = ['soft', 'failure', 'check', 'timers', 'promise', 'nextTick', 'io', 'ink'];

const css = (colour: Style['colour']) =>
  typeof colour === 'number' ? `var(--${PALETTE[colour % 8]})` : colour;

function draw({ text, stream, style }: Run): HTMLElement {
  const span = h('span', { class: stream }, text);
  const [ink, paper] = [css(style.colour), css(style.background)];
  const background = style.inverse ? (ink ?? 'var(--ink)') : paper;
  Object.assign(span.style, {
    color: typeof style.background === 'number' || style.inverse ? 'var(--card)' : (ink ?? ''),
    background: background ?? '',
    fontWeight: style.bold ? '700' : '',
    fontStyle: style.italic ? 'italic' : '',
    opacity: style.dim ? '0.7' : '',
    textDecoration: `${style.underline ? 'underline' : ''} ${style.struck ? 'line-through' : ''}`,
  });
  return span;
}

/** An empty row still has a height. */
export const drawRow = (runs: Run[]) => (runs.length > 0 ? runs.map(draw) : [' ']);
