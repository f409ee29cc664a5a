// What the page says of itself: that it is working, that it has failed, or that results are old.
import { button, h, tool } from '../../viewer/src/dom';

export class Status {
  private readonly progress = h('div', { class: 'progress' });
  private readonly problem = h('div', { class: 'problem', role: 'alert', 'data-tone': 'failure' });
  private readonly old = h('div', { class: 'outdated', 'data-tone': 'timers' });
  private readonly news = h('p', { class: 'unseen', role: 'status' });
  readonly element = h(
    'div',
    { class: 'status' },
    this.progress,
    this.problem,
    this.old,
    this.news,
  );

  /** @param refocus is called when a button that has the focus goes */
  constructor(private readonly refocus: () => void) {}

  private fill(part: HTMLElement, ...children: HTMLElement[]) {
    const hadFocus = part.contains(document.activeElement);
    part.replaceChildren(...children);
    if (hadFocus) this.refocus();
  }

  working(activity?: string, stop?: () => void) {
    if (!activity || !stop) return this.fill(this.progress);
    this.fill(this.progress, h('span', {}, activity), button({}, stop, 'Stop'));
    this.announce(activity);
  }

  /** Tells those who cannot see the result. */
  announce(news: string) {
    this.news.textContent = news;
  }

  fail(message: string) {
    const dismiss = tool('Dismiss', 'M6 6l12 12M18 6L6 18', () => this.clear());
    this.fill(this.problem, h('p', {}, message), dismiss);
  }

  clear() {
    this.fill(this.problem);
  }

  /** Says that what is in view is old, if it is given the way to renew it. */
  stale(renew: (() => void) | undefined) {
    if (!renew) return this.fill(this.old);
    const words = h('p', {}, 'This is of the code before your edit.');
    this.fill(this.old, words, button({ class: 'action' }, renew, 'Update'));
  }
}
