// Puts the playground together.
import { button, h, icon, panel } from '../../viewer/src/dom';
import { HALF_MOON, LOGO } from '../../viewer/src/mount';
import { Editor } from './editor';
import { gallery } from './gallery';
import { Results } from './results';
import { lastOpened, onEditElsewhere, rememberOpened, scripts, type Script } from './scripts';
import { takeToken } from './server';
import { Status } from './status';
import { keep, recall } from './storage';
import { Views } from './views';

const PLAY = 'M8 5v14l11-7z';
const FORK = 'M3 12h5c4 0 4-6 8-6h5M8 12c4 0 4 6 8 6h5M18 3l3 3-3 3M18 15l3 3-3 3';
const SAVE = 'M12 4v11M7 11l5 5 5-5M5 20h14';
const MOD = /Mac|iP/.test(navigator.platform) ? '⌘' : 'Ctrl';

let script = lastOpened();
const status = new Status();
const views = new Views();
const editor = new Editor(renderScript);
const results = new Results(script, editor, views, status);
const examples = gallery(open);
const title = h('span', { class: 'title' });
const reset = button({ class: 'quiet aside' }, restore, 'Reset');

function open(chosen: Script) {
  script = chosen;
  rememberOpened(script);
  editor.open(script);
  results.restart(script);
  renderScript();
}

/** The focus goes to the editor, where the reset can be undone. */
function restore() {
  editor.replace(script.original);
  editor.focus();
}

function renderScript() {
  examples.render(script);
  title.textContent = script.title;
  reset.hidden = !script.isEdited;
  if (!script.isKept)
    status.fail('This browser cannot keep your edits. Copy them before you leave.');
}

function flipTheme() {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const theme = (document.body.dataset.theme ?? system) === 'dark' ? 'light' : 'dark';
  document.body.dataset.theme = theme;
  keep('theme', theme === system ? undefined : theme);
}

function banner(): HTMLElement {
  const tool = (name: string, path: string, press: () => void) =>
    button({ class: 'tool', 'aria-label': name, title: name }, press, icon(path));
  const action = (kind: string, keys: string) => ({
    class: `action ${kind}`,
    title: `${MOD}+${keys}`,
    'aria-keyshortcuts': `Control+${keys} Meta+${keys}`,
  });
  return h(
    'header',
    { class: 'top' },
    h('h1', { class: 'logo' }, icon(LOGO), 'Gyre', h('span', {}, ' playground')),
    views.tabs,
    h(
      'div',
      { class: 'actions' },
      button(action('run', 'Enter'), results.runScript, icon(PLAY), 'Run'),
      button(action('', 'Shift+Enter'), results.findOrders, icon(FORK), 'Show all possible orders'),
    ),
    tool('Export to one HTML file', SAVE, results.exportPage),
    tool('Switch between light and dark', HALF_MOON, flipTheme),
  );
}

function handleKey(event: KeyboardEvent) {
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    void (event.shiftKey ? results.findOrders() : results.runScript());
  } else if (event.key === 'Escape' && views.current !== 'code') {
    views.show('code');
    editor.focus();
  }
}

function checkToken() {
  if (takeToken()) status.clear();
  else status.fail('To run scripts, open the whole address that gyre serve printed.');
}

const keys = h(
  'p',
  { id: 'keys', class: 'hint' },
  ...[h('kbd', {}, `${MOD}+Enter`), ' runs. ', h('kbd', {}, 'Esc')],
  ...[' then ', h('kbd', {}, 'Tab'), ' leaves the editor.'],
);
views
  .pane('code')
  .append(
    examples.list,
    panel('editor', 'Code', [title, examples.menu, reset], editor.element, keys),
    results.output.element,
  );
const theme = recall('theme');
if (theme) document.body.dataset.theme = theme;
document.body.append(banner(), status.element, views.element);
open(script);
checkToken();

document.addEventListener('keydown', handleKey);
// Opening a restarted server's address changes only the fragment, which reloads nothing.
window.addEventListener('hashchange', checkToken);
window.addEventListener('beforeunload', (event) => {
  if (scripts.some((each) => !each.isKept)) event.preventDefault();
});
onEditElsewhere((changed) => {
  if (changed === script) editor.replace(script.text);
  renderScript();
});
