// Colours JavaScript by a lexical guess. The text itself is never changed.
import { h } from '../dom';

const KEYWORDS =
  'async await break case catch class const continue default delete do else export extends finally ' +
  'for from function if import in instanceof let new of return static switch throw try typeof var ' +
  'void while yield interface';

const TOKENS = {
  comment: /\/\/.*|\/\*[^]*?(?:\*\/|$)/,
  string: /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\[^]|[^`\\])*`/,
  keyword: new RegExp(`(?<![.$])\\b(?:${KEYWORDS.replaceAll(' ', '|')})\\b`),
  literal: /\b(?:\d[\w.]*|true|false|null|undefined|this)\b/,
  callee: /\b[a-z_][\w$]{0,60}(?=\()/,
};
const KINDS = Object.keys(TOKENS);
const ANY_TOKEN = new RegExp(
  Object.values(TOKENS)
    .map(({ source }) => `(${source})`)
    .join('|'),
  'g',
);

/** A larger source would be slow to colour, and is seldom one to read. */
const MOST_COLOURED = 100_000;

/** Returns the contents of each line, with lines ending where the engine ends them. */
export function highlight(source: string): (Node | string)[][] {
  const text = source.replace(/\r\n?/g, '\n').replace(/\n$/, '');
  const lines: (Node | string)[][] = [[]];
  const add = (piece: string, kind?: string) =>
    piece.split('\n').forEach((part, i) => {
      if (i > 0) lines.push([]);
      if (part) lines[lines.length - 1].push(kind ? h('span', { class: kind }, part) : part);
    });
  let done = 0;
  for (const match of text.length > MOST_COLOURED ? [] : text.matchAll(ANY_TOKEN)) {
    add(text.slice(done, match.index));
    add(match[0], KINDS[match.slice(1).findIndex(Boolean)]);
    done = match.index + match[0].length;
  }
  add(text.slice(done));
  return lines;
}
