// What a terminal would show of some writes: it obeys carriage returns, colours and erasing.

export interface Write {
  text: string;
  stream: 'stdout' | 'stderr';
}

/** A colour is one of the first 16 by its number, or any other as CSS. */
export interface Style {
  colour?: number | string;
  background?: number | string;
  bold?: boolean;
  dim?: boolean;
  italic?: boolean;
  underline?: boolean;
  inverse?: boolean;
  struck?: boolean;
}

export interface Run extends Write {
  style: Style;
}

export interface Row<W> {
  /** The last write that touched it. */
  write: W;
  runs: Run[];
}

/** A control sequence, a window title or link, another escape, or any one character. */
const TOKEN =
  // eslint-disable-next-line no-control-regex
  /\x1b\[([0-?]*)[ -/]*([@-~])|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b[ -/]*[0-~]|[^]/gu;
const FURTHEST_MOVE = 500;

const SWITCHES: Record<number, Style> = {
  1: { bold: true },
  2: { dim: true },
  3: { italic: true },
  4: { underline: true },
  7: { inverse: true },
  9: { struck: true },
  22: { bold: false, dim: false },
  23: { italic: false },
  24: { underline: false },
  27: { inverse: false },
  29: { struck: false },
};

/** Takes a colour of the 256, or of the 16 million, from the front of `codes`. */
function takeColour(codes: number[]): number | string {
  if (codes.shift() === 2) return `rgb(${codes.splice(0, 3).join(' ')})`;
  const n = codes.shift() ?? 0;
  if (n < 16) return n;
  const level = (unit: number) => [0, 95, 135, 175, 215, 255][Math.floor((n - 16) / unit) % 6];
  return `rgb(${[36, 6, 1].map((unit) => (n < 232 ? level(unit) : n * 10 - 2312)).join(' ')})`;
}

function restyle(before: Style, codes: number[]): Style {
  let style = before;
  for (let code; (code = codes.shift()) !== undefined;) {
    const [tens, unit] = [Math.floor(code / 10), code % 10];
    if ([3, 4, 9, 10].includes(tens)) {
      const colour =
        unit < 8 ? unit + (tens > 4 ? 8 : 0) : unit === 8 ? takeColour(codes) : undefined;
      style = { ...style, [tens % 3 === 0 ? 'colour' : 'background']: colour };
    } else {
      style = code === 0 ? {} : { ...style, ...SWITCHES[code] };
    }
  }
  return style;
}

class Screen<W extends Write> {
  /** Each run is one character here. A gap is one that was erased or passed over. */
  readonly rows: { write: W; cells: (Run | undefined)[] }[] = [];
  private y = 0;
  private x = 0;
  private style: Style = {};

  take([text, parameters, command]: RegExpMatchArray, write: W) {
    if (command) {
      this.obey(command, parameters.split(/[;:]+/).map(Number), write);
    } else if (text === '\n') {
      this.rows[this.y] ??= { write, cells: [] };
      [this.y, this.x] = [this.y + 1, 0];
    } else if (text === '\r' || text === '\b') {
      this.x = text === '\r' ? 0 : Math.max(0, this.x - 1);
    } else if (text === '\t' || !/^\p{Cc}/u.test(text)) {
      this.touch(write)[this.x++] = { text, stream: write.stream, style: this.style };
    }
  }

  private touch(write: W) {
    const cells = this.rows[this.y]?.cells ?? [];
    this.rows[this.y] = { write, cells };
    return cells;
  }

  private obey(command: string, codes: number[], write: W) {
    const by = (code = 1) => Math.min(code || 1, FURTHEST_MOVE);
    const [first, second] = codes;
    if (command === 'm') this.style = restyle(this.style, codes);
    if ('AF'.includes(command)) this.y = Math.max(0, this.y - by(first));
    if ('BE'.includes(command)) this.y = Math.min(this.rows.length, this.y + by(first));
    if ('EF'.includes(command)) this.x = 0;
    if (command === 'C') this.x = Math.max(this.x, by(this.x + by(first)));
    if (command === 'D') this.x = Math.max(0, this.x - by(first));
    if (command === 'G') this.x = by(first) - 1;
    if (command === 'H')
      [this.y, this.x] = [Math.min(this.rows.length, by(first) - 1), by(second) - 1];
    if (command === 'J' && first === 2) this.rows.length = this.y = 0;
    if (command === 'J' && first === 0) this.rows.splice(this.y + 1);
    if ((command === 'K' || (command === 'J' && first === 0)) && this.rows[this.y]) {
      if (first === 1) this.touch(write).fill(undefined, 0, this.x + 1);
      else this.touch(write).splice(first === 2 ? 0 : this.x);
    }
  }
}

function join(cells: (Run | undefined)[]): Run[] {
  const runs: Run[] = [];
  for (const each of cells) {
    const cell: Run = each ?? { text: ' ', stream: 'stdout', style: {} };
    const last = runs.at(-1);
    if (last?.style === cell.style && last.stream === cell.stream) last.text += cell.text;
    else runs.push({ ...cell });
  }
  return runs;
}

export function screenOf<W extends Write>(writes: W[]): Row<W>[] {
  const screen = new Screen<W>();
  // An escape may be split between two writes.
  let [index, end] = [-1, 0];
  for (const token of writes
    .map(({ text }) => text)
    .join('')
    .matchAll(TOKEN)) {
    while (token.index >= end) end += writes[++index].text.length;
    screen.take(token, writes[index]);
  }
  return screen.rows.map(({ write, cells }) => ({ write, runs: join(cells) }));
}

/** Returns text as a terminal would show it, less its colours. */
export const plain = (text: string) =>
  screenOf([{ text, stream: 'stdout' }])
    .map(({ runs }) => runs.map((run) => run.text).join(''))
    .join('\n');

/** Returns a sentence less the escapes of what it quotes, which must not move or erase the rest. */
export const withoutEscapes = (text: string) =>
  text.replace(TOKEN, (token) => (token[0] === '\x1b' ? '' : token.replace(/[^\P{Cc}\n]/u, ' ')));

/** Returns the last writes, as many as are quick to show, and whether anything comes before them. */
export function tailOf<W extends Write>(
  count: number,
  write: (index: number) => W,
  mostLines: number,
): { writes: W[]; isCut: boolean } {
  const writes: W[] = [];
  let [room, lines] = [mostLines * 200, 0];
  for (let i = count - 1; i >= 0; i--) {
    const each = write(i);
    const text = each.text.slice(-room);
    const isWhole = text.length === each.text.length;
    if (lines >= mostLines && text.endsWith('\n')) return { writes: writes.reverse(), isCut: true };
    writes.push({ ...each, text });
    lines += text.split('\n').length - 1;
    room -= text.length;
    if (room === 0) return { writes: writes.reverse(), isCut: i > 0 || !isWhole };
  }
  return { writes: writes.reverse(), isCut: false };
}
