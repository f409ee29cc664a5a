// Puts the playground together.
import { button, h, icon, logo, panel, tool } from '../../viewer/src/dom';
import { themeButton } from '../../viewer/src/theme';
import { Desk } from './desk';
import { Editor } from './editor';
import { gallery } from './gallery';
import { lastOpened, onEditElsewhere, rememberOpened, scripts, type Script } from './scripts';
import { takeToken } from './server';
import { Status } from './status';
import { Views } from './views';

const PLAY = 'M8 5v14l11-7z';
const ASK = 'M8.5 8.5a3.5 3.5 0 1 1 5 3.2c-1 .5-1.5 1.3-1.5 2.8M12 19v.1';
const FORK = 'M3 12h5c4 0 4-6 8-6h5M8 12c4 0 4 6 8 6h5M18 3l3 3-3 3M18 15l3 3-3 3';
const SAVE = 'M12 4v11M7 11l5 5 5-5M5 20h14';
const MOD = /Mac|iP/.test(navigator.platform) ? '⌘' : 'Ctrl';

let script = lastOpened();
const editor = new Editor(renderScript);
const views: Views = new Views(
  () => desk.markStale(),
  () => editor.focus(),
);
const status = new Status(() => views.focusTab());
const desk = new Desk(script, editor, views, status);
const examples = gallery(open);
const title = h('span', { class: 'title' });
const reset = button({ class: 'quiet' }, () => rewrite(script.discard()), 'Reset');
const recover = button({ class: 'quiet' }, () => rewrite(script.recover()), 'Undo reset');

function open(chosen: Script) {
  script = chosen;
  rememberOpened(script);
  editor.open(script);
  desk.open(script);
  checkToken();
  renderScript();
}

function rewrite(text: string) {
  editor.replace(text);
  editor.focus();
}

function renderScript() {
  examples.render(script);
  desk.markStale();
  title.textContent = script.title;
  reset.hidden = !script.isEdited;
  recover.hidden = script.discarded.every((text) => text === script.text);
  if (!script.isKept)
    status.fail('This browser cannot keep your edits. Copy them before you leave.');
}

function banner(): HTMLElement {
  const action = (kind: string, keys: string) => ({
    class: `action ${kind}`,
    title: `${MOD}+${keys}`,
    'aria-keyshortcuts': `Control+${keys} Meta+${keys}`,
  });
  return h(
    'header',
    { class: 'top' },
    h('h1', { class: 'logo' }, logo(), 'Gyre', h('span', {}, ' playground')),
    views.tabs,
    h(
      'div',
      { class: 'actions' },
      button(action('run', 'Enter'), desk.run, icon(PLAY), 'Run'),
      button({ class: 'action' }, desk.predict, icon(ASK), 'Predict'),
      button(action('', 'Shift+Enter'), desk.search, icon(FORK), 'Find all outcomes'),
    ),
    tool('Export to one HTML file', SAVE, desk.exportPage),
    themeButton(),
  );
}

function handleKey(event: KeyboardEvent) {
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    void (event.shiftKey ? desk.search() : desk.run());
  } else if (event.key === 'Escape' && views.current !== 'code') {
    views.go('code');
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
    panel(
      'editor',
      'Code',
      [title, examples.menu, h('span', { class: 'aside' }, recover, reset)],
      editor.element,
      keys,
    ),
    desk.output.element,
  );
document.body.append(banner(), status.element, views.element);
open(script);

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
