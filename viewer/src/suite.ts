// The page of `gyre test`: the verdicts, and two viewers for a flaky test's passing and failing runs.
import { adoptStyles, button, h, logo } from './dom';
import { embeddedTraces } from './embedded';
import { Timeline } from './model/timeline';
import { mount, type Viewer } from './mount';
import outcomes from './styles/outcomes.css';
import page from './styles/page.css';
import panels from './styles/panels.css';
import suite from './styles/suite.css';
import theme from './styles/theme.css';
import widgets from './styles/widgets.css';
import { themeButton } from './theme';

interface Statement {
  text: string;
  at: { file: string; line: number; text: string }[];
}

/** As SuiteJson.java writes it for a page. */
interface Test {
  title: string;
  parents: string[];
  file: string;
  line: number;
  verdict: 'steady' | 'flaky' | 'failing' | 'skipped' | 'unsearched';
  reason: string | null;
  extent: string;
  error?: Statement;
  delays?: Statement[];
  condition?: string;
  command?: string;
  /** Where its passing run is among the traces. Its failing run is the next. */
  trace?: number;
}

const TONES = {
  steady: 'check',
  flaky: 'timers',
  failing: 'failure',
  skipped: 'main',
  unsearched: 'io',
};

const data = document.querySelector('script[type="application/x-gyre-suite"]') as HTMLScriptElement;
const { tests, summary, reach }: { tests: Test[]; summary: string; reach: string } = JSON.parse(
  data.text,
);
const traces = embeddedTraces();
const titleOf = ({ parents, title }: Test) => [...parents, title].join(' › ');
const badge = ({ verdict }: Test) =>
  h('b', { class: 'badge', 'data-tone': TONES[verdict] }, verdict);
const quotes = ({ at }: Statement) =>
  at.map(({ file, line, text }) => h('code', {}, h('b', {}, `${file}:${line}`), ` ${text}`));

let viewers: Viewer[] = [];
const runs = h('dialog', { class: 'runs', 'aria-label': 'A passing and a failing run' });
runs.addEventListener('close', () => viewers.splice(0).forEach((viewer) => viewer.destroy()));

async function compare(test: Test, first: number) {
  const sides = [h('div'), h('div')];
  const back = button({ class: 'tab' }, () => runs.close(), '← All tests');
  runs.replaceChildren(h('header', {}, back, h('h2', {}, titleOf(test))), ...sides);
  runs.showModal();
  viewers = await Promise.all(
    sides.map(async (side, at) => {
      const { title, event, read } = traces[first + at];
      return mount(side, new Timeline(await read()), { title, event, embedded: true });
    }),
  );
}

function card(test: Test) {
  const { error, delays = [], trace } = test;
  const open =
    trace !== undefined && button({ class: 'open' }, () => compare(test, trace), 'Open both runs');
  return h(
    'section',
    { class: 'panel outcome', 'data-tone': TONES[test.verdict] },
    h('header', {}, badge(test), h('h2', {}, titleOf(test)), open),
    h('pre', { tabindex: '0' }, h('span', {}, error?.text)),
    h(
      'div',
      { class: 'why' },
      ...(error ? quotes(error) : []),
      test.reason !== null && h('p', {}, test.reason),
      h('h3', {}, test.condition),
      h('ul', {}, ...delays.map((delay) => h('li', {}, delay.text, ...quotes(delay)))),
      h('code', { class: 'token' }, test.command),
    ),
  );
}

function row(test: Test) {
  const note = test.verdict === 'steady' ? test.extent : (test.reason ?? '');
  return h('li', {}, badge(test), h('span', {}, titleOf(test), ' ', h('i', {}, note)));
}

const bad = tests.filter(({ error }) => error);
const files = [...new Set(tests.map(({ file }) => file))];
const tone = bad.length === 0 ? 'check' : 'failure';

adoptStyles(document, theme, widgets, panels, outcomes, page, suite);
document.title = `${summary} · Gyre test`;
document.body.className = 'gyre';
document.body.append(
  h(
    'header',
    { class: 'masthead' },
    h('span', { class: 'logo' }, logo(), 'Gyre'),
    h('h1', {}, 'gyre test'),
    themeButton(),
  ),
  h(
    'main',
    { class: 'outcomes suite' },
    h(
      'div',
      { class: 'verdict', 'data-tone': tone },
      h('div', {}, h('p', { class: 'headline' }, summary), h('p', {}, reach)),
    ),
    ...bad.map(card),
    ...files.map((name) =>
      h(
        'section',
        { class: 'panel file' },
        h('header', {}, h('h2', {}, name)),
        h('ol', {}, ...tests.filter(({ file }) => file === name).map(row)),
      ),
    ),
  ),
  runs,
);
