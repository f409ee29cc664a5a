// The three views, and the tabs that choose one. Each change is a place that Back leaves.
import { button, h } from '../../viewer/src/dom';

const TITLES = { code: 'Code', steps: 'Step through', outcomes: 'Outcomes' };
export type View = keyof typeof TITLES;
const NAMES = Object.keys(TITLES) as View[];

export class Views {
  current: View = 'code';
  readonly tabs = h('div', { class: 'views', role: 'tablist', 'aria-label': 'View' });
  private readonly parts = new Map(NAMES.map((name) => [name, this.make(name)]));
  readonly element = h('main', {}, ...NAMES.map((name) => this.pane(name)));

  /** Where the user was in each view that they have left. */
  private readonly left = new Map<View, { focus: HTMLElement | undefined; scroll: number }>();

  /** @param entry puts the focus in the code */
  constructor(
    private readonly changed: () => void,
    private readonly entry: () => void,
  ) {
    this.tabs.addEventListener('keydown', (event) => this.moveByKey(event));
    window.addEventListener('popstate', ({ state }) => {
      this.show(NAMES.includes(state) && this.isOffered(state) ? state : 'code');
      this.focus();
    });
    history.replaceState('code', '');
    this.markTabs();
  }

  private make(name: View) {
    const attributes = { role: 'tab', id: `${name}-tab`, 'aria-controls': name };
    const tab = button(attributes, () => this.go(name), TITLES[name]);
    tab.disabled = name !== 'code';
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

  private isOffered(name: View): boolean {
    return !this.part(name).tab.disabled;
  }

  /** A view can be chosen only while it has something to show. What is new shows from its top. */
  offer(name: View, offered: boolean) {
    this.part(name).tab.disabled = !offered;
    this.left.delete(name);
    this.pane(name).scrollTop = 0;
    if (offered || name !== this.current) return;
    history.replaceState('code', '');
    this.show('code');
  }

  go(name: View) {
    this.choose(name);
    this.focus();
  }

  private choose(name: View) {
    if (name !== this.current) history.pushState(name, '');
    this.show(name);
  }

  focusTab() {
    this.part(this.current).tab.focus();
  }

  private focus() {
    const before = this.left.get(this.current)?.focus;
    if (this.current === 'code') this.entry();
    else (before?.isConnected ? before : this.pane(this.current)).focus({ preventScroll: true });
  }

  private show(name: View) {
    if (name === this.current) return;
    const [pane, focused] = [this.pane(this.current), document.activeElement as HTMLElement];
    const focus = pane.contains(focused) ? focused : undefined;
    this.left.set(this.current, { focus, scroll: pane.scrollTop });
    this.current = name;
    this.markTabs();
    this.pane(name).scrollTop = this.left.get(name)?.scroll ?? 0;
    this.changed();
  }

  private markTabs() {
    for (const [name, { tab, pane }] of this.parts) {
      pane.hidden = name !== this.current;
      tab.tabIndex = name === this.current ? 0 : -1;
      tab.setAttribute('aria-selected', String(name === this.current));
    }
  }

  private moveByKey({ key, altKey }: KeyboardEvent) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by === undefined || altKey) return;
    const offered = NAMES.filter((name) => this.isOffered(name));
    this.choose(offered[(offered.indexOf(this.current) + by + offered.length) % offered.length]);
    this.focusTab();
  }
}
