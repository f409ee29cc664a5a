// The lines of the output, shuffled, for a learner to put in order.
import { button, h, refill } from '../../viewer/src/dom';

/** @param check is given the lines in the order that the learner chose */
export function quiz(lines: string[], check: (guess: string[]) => void): HTMLElement {
  const shuffled = lines
    .map((text) => ({ text, luck: Math.random() }))
    .sort((a, b) => a.luck - b.luck);
  let placed: typeof shuffled = [];
  const element = h('div', { class: 'quiz' });

  function render() {
    const left = shuffled.filter((line) => !placed.includes(line));
    const card = (line: (typeof shuffled)[0], name: string, after: typeof shuffled) => {
      const attributes = {
        class: 'line',
        'aria-label': name,
        'data-key': after.length > placed.length ? 'next' : 'back',
      };
      return h(
        'li',
        {},
        button(attributes, () => ((placed = after), render()), line.text),
      );
    };
    const back = placed.map((line) =>
      card(
        line,
        `Take back ${line.text}`,
        placed.filter((other) => other !== line),
      ),
    );
    const done = () => check(placed.map(({ text }) => text));
    refill(element, [
      h('ol', { 'aria-label': 'Your order' }, ...back),
      left.length > 0
        ? h(
            'p',
            { class: 'nothing' },
            `Which line is printed ${placed.length > 0 ? 'next' : 'first'}?`,
          )
        : button({ class: 'action run', 'data-key': 'next' }, done, 'Check my order'),
      h(
        'ul',
        { 'aria-label': 'Lines left' },
        ...left.map((line) => card(line, line.text, [...placed, line])),
      ),
    ]);
  }
  render();
  return element;
}
