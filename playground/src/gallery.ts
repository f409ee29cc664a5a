// The list of scripts: a column of buttons, or a menu where there is no room for one.
import { button, h } from '../../viewer/src/dom';
import { chapters, scripts, type Script } from './scripts';

export function gallery(open: (script: Script) => void) {
  const entries = new Map(
    scripts.map((script) => {
      const mark = h('span', { class: 'edited' }, 'edited');
      const entry = button({ class: 'entry' }, () => open(script), script.title, ' ', mark);
      return [script, { entry, mark, option: h('option', { value: script.name }) }];
    }),
  );
  const partsOf = (some: Script[]) => some.flatMap((script) => entries.get(script) ?? []);
  const list = h(
    'nav',
    { class: 'gallery', 'aria-label': 'Examples' },
    ...chapters.flatMap(({ title, scripts }) => [
      h('h2', {}, title),
      ...partsOf(scripts).map(({ entry }) => entry),
    ]),
    h('a', { href: 'licences.txt', target: '_blank' }, 'Licences'),
  );
  const menu = h(
    'select',
    { class: 'menu', 'aria-label': 'Example' },
    ...chapters.map(({ title, scripts }) =>
      h('optgroup', { label: title }, ...partsOf(scripts).map(({ option }) => option)),
    ),
  );
  menu.addEventListener('change', () => open(scripts[menu.selectedIndex]));

  function render(current: Script) {
    for (const [script, { entry, mark, option }] of entries) {
      entry.setAttribute('aria-current', String(script === current));
      mark.hidden = !script.isEdited;
      option.textContent = script.title + (script.isEdited ? ' (edited)' : '');
    }
    if (menu.value !== current.name)
      entries.get(current)?.entry.scrollIntoView({ block: 'nearest' });
    menu.value = current.name;
  }
  return { list, menu, render };
}
