// The three views, and the tabs that choose one.
import { button, h } from '../../viewer/src/dom';

const TITLES = { code: 'Code', steps: 'Step through', orders: 'Orders' };
export type View = keyof typeof TITLES;
const NAMES = Object.keys(TITLES) as View[];

export class Views {
  current: View = 'code';
  readonly tabs = h('div', { class: 'views', role: 'tablist', 'aria-label': 'View' });
  private readonly parts = new Map(NAMES.map((name) => [name, this.make(name)]));
  readonly element = h('main', {}, ...NAMES.map((name) => this.pane(name)));

  constructor() {
    this.tabs.addEventListener('keydown', (event) => this.moveByKey(event));
  }

  private make(name: View) {
    const attributes = { role: 'tab', id: `${name}-tab`, 'aria-controls': name };
    const tab = button(attributes, () => this.show(name), TITLES[name]);
    this.tabs.append(tab);
    const labelled = { role: 'tabpanel', id: name, 'aria-labelledby': tab.id, tabindex: '-1' };
    return { tab, pane: h('div', labelled) };
  }

  private part(name: View) {
    return this.parts.get(name) as { tab: HTMLButtonElement; pane: HTMLElement };
  }

  pane(name: View): HTMLElement {
    return this.part(name).pane;
  }

  /** A view can be chosen only while it has something to show. */
  offer(name: View, offered: boolean) {
    this.part(name).tab.disabled = !offered;
  }

  show(shown: View) {
    this.current = shown;
    this.offer(shown, true);
    for (const [name, { tab, pane }] of this.parts) {
      pane.hidden = name !== shown;
      tab.tabIndex = name === shown ? 0 : -1;
      tab.setAttribute('aria-selected', String(name === shown));
    }
  }

  private moveByKey({ key }: KeyboardEvent) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by === undefined) return;
    const offered = NAMES.filter((name) => !this.part(name).tab.disabled);
    this.show(offered[(offered.indexOf(this.current) + by + offered.length) % offered.length]);
    this.part(this.current).tab.focus();
  }
}
