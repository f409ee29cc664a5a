type Child = Node | string | false | undefined;

/** Makes an element. Strings always become text, so nothing from a trace is ever read as HTML. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter((child): child is Node | string => Boolean(child)));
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
