// Tells the user that the server is working, or why it could not.
import { button, h, icon } from '../../viewer/src/dom';

const CROSS = 'M6 6l12 12M18 6L6 18';

export class Status {
  private readonly said = h('p', { class: 'unseen', role: 'status' });
  private readonly progress = h('p', { class: 'progress', 'aria-hidden': 'true' });
  private readonly problem = h('div', { class: 'problem', role: 'alert', 'data-tone': 'failure' });
  readonly element = h('div', { class: 'status' }, this.said, this.progress, this.problem);

  /** Says what is being done; without words, that nothing is. */
  working(words = '') {
    this.progress.textContent = words;
    if (words) this.announce(words);
  }

  /** Speaks to a screen reader of what others can see. */
  announce(words: string) {
    this.said.textContent = words;
  }

  fail(reason: string) {
    const dismiss = button(
      { class: 'tool', 'aria-label': 'Dismiss' },
      () => this.clear(),
      icon(CROSS),
    );
    this.problem.replaceChildren(h('p', {}, reason), dismiss);
  }

  clear() {
    this.problem.replaceChildren();
  }
}
