export type Child = Node | string | false | undefined;

const present = (children: Child[]) =>
  children.filter((child): child is Node | string => Boolean(child));

/** Makes an element. Strings always become text, so nothing from a trace is ever read as HTML. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...present(children));
  return element;
}

export function button(
  attributes: Record<string, string>,
  press: () => void,
  ...children: Child[]
) {
  const element = h('button', { type: 'button', ...attributes }, ...children);
  element.addEventListener('click', press);
  return element;
}

/** Makes a line drawing on a grid of 24 by 24. */
export function icon(path: string): SVGElement {
  const namespace = 'http://www.w3.org/2000/svg';
  const svg = document.createElementNS(namespace, 'svg');
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.setAttribute('aria-hidden', 'true');
  svg.appendChild(document.createElementNS(namespace, 'path')).setAttribute('d', path);
  return svg;
}

export function panel(name: string, title: string, heading: Child[], ...body: Child[]) {
  const header = h('header', {}, h('h2', {}, title), ...heading);
  return h('section', { class: `panel ${name}`, 'aria-label': title }, header, ...body);
}

/** Makes a round button with a drawing, and a name for those who hover or listen. */
export const tool = (name: string, path: string, press: () => void) =>
  button({ class: 'tool', 'aria-label': name, title: name }, press, icon(path));

export const logo = () =>
  icon('M12 12a2 2 0 0 1 3-2c3 2 1 7-3 7-6 0-8-7-4-11 5-5 14-1 13 7-1 7-8 10-14 7');

/**
 * Replaces what a list holds. If the focus was in it, it goes to the button with the same
 * `data-key`, or else to the first.
 */
export function refill(list: HTMLElement, children: Child[]) {
  const focused = (list.getRootNode() as Document | ShadowRoot).activeElement as HTMLElement | null;
  const hadFocus = focused !== list && list.contains(focused);
  list.replaceChildren(...present(children));
  if (!hadFocus) return;
  const buttons = [...list.querySelectorAll('button')];
  const same = buttons.find(({ dataset }) => dataset.key === focused?.dataset.key);
  (same ?? buttons[0])?.focus({ preventScroll: true });
}

/** Unlike a style element, this needs no leave from the page's content security policy. */
export function adoptStyles(root: Document | ShadowRoot, ...texts: string[]) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(texts.join(''));
  root.adoptedStyleSheets = [sheet];
}
