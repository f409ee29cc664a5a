// The stand-alone page: a search's outcomes, if it has them, and a viewer for each of its traces.
import { followAddress, keepInAddress, linkTo, pushAddress, type Spot } from './address';
import { adoptStyles, button, h, logo } from './dom';
import { embeddedSearch, embeddedTraces } from './embedded';
import { Timeline } from './model/timeline';
import { mount, type Viewer } from './mount';
import { outcomesOf, type Outcome } from './outcomes';
import outcomes from './styles/outcomes.css';
import page from './styles/page.css';
import panels from './styles/panels.css';
import theme from './styles/theme.css';
import widgets from './styles/widgets.css';
import { themeButton } from './theme';

const traces = embeddedTraces();
const search = embeddedSearch();
const picked = search?.outcomes.filter((outcome) => outcome.picked) ?? [];
const host = document.getElementById('gyre') as HTMLElement;
const heading = h('h1', { tabindex: '-1' });
const tabs = traces.map(({ title }, index) => {
  const fails = picked[index]?.fails;
  const attributes = { class: 'tab', 'data-tone': fails ? 'failure' : 'main' };
  return button(attributes, () => open(index), title, fails && ' · fails');
});
const nav = h('nav', { 'aria-label': 'Traces' }, ...tabs);
const stage = h('div', { class: 'stage' });

let shown: { index: number; viewer: Viewer } | undefined;
let wanted = 0;
/** The button of the card that led down to the viewer. */
let wayBack: Element | null = null;

const spotOf = (index: number, step?: number): Spot => ({
  trace: search || traces.length > 1 ? index + 1 : undefined,
  step,
});

/** Above the viewer the keys scroll the page, but for the arrows of one who is using it. */
function hears(key: string): boolean {
  const isInUse = key.startsWith('Arrow') && stage.contains(document.activeElement);
  return stage.getBoundingClientRect().top < innerHeight * (isInUse ? 1 : 0.25);
}

async function show(index: number, step?: number): Promise<Viewer | undefined> {
  wanted = index;
  tabs.forEach((tab, i) => tab.setAttribute('aria-pressed', String(i === index)));
  nav.scrollLeft = tabs[index].offsetLeft - (nav.clientWidth - tabs[index].offsetWidth) / 2;
  if (shown?.index === index && step !== undefined) {
    shown.viewer.goTo(step);
    return shown.viewer;
  }
  try {
    const timeline = new Timeline(await traces[index].read());
    if (wanted !== index) return undefined;
    shown?.viewer.destroy();
    const viewer = mount(host, timeline, {
      step: step ?? traces[index].step,
      event: traces[index].event,
      keyboard: document,
      hears,
      link: (to) => linkTo(spotOf(index, to)),
      onStep: (to) => keepInAddress(spotOf(index, to)),
    });
    shown = { index, viewer };
    heading.textContent = viewer.title;
    document.title = `${viewer.title} · Gyre ${search ? 'outcomes' : 'trace'}`;
    return viewer;
  } catch (error) {
    shown?.viewer.destroy();
    shown = undefined;
    const cause = error instanceof Error ? error.message : String(error);
    host.replaceChildren(h('p', { role: 'alert' }, `This trace cannot be shown. ${cause}`));
    return undefined;
  }
}

/** The focus follows the eye, unless it is down here already. */
async function descend(index: number, step?: number) {
  const viewer = await show(index, step);
  if (!viewer) return;
  if (nav.contains(document.activeElement)) tabs[index].focus({ preventScroll: true });
  else if (search) viewer.focus();
  // In a frame, scrollIntoView would move the page around it too.
  scrollTo(0, stage.offsetTop);
  keepInAddress(spotOf(index, viewer.step));
}

function open(index: number) {
  pushAddress(spotOf(index));
  void descend(index);
}

function ascend() {
  scrollTo(0, 0);
  (wayBack instanceof HTMLElement ? wayBack : heading).focus();
}

function stepper(outcome: Outcome) {
  if (!outcome.picked) return undefined;
  return () => {
    wayBack = document.activeElement;
    open(picked.indexOf(outcome));
  };
}

adoptStyles(document, theme, widgets, panels, outcomes, page);
document.body.className = 'gyre';
host.replaceWith(stage);
if (search) {
  const name = h('span', { class: 'logo' }, logo(), 'Gyre');
  stage.before(
    h('header', { class: 'masthead' }, name, heading, themeButton()),
    outcomesOf(search, { stepper, showsTokens: true }),
  );
  history.scrollRestoration = 'manual';
}
if (search || traces.length > 1) {
  const leave = () => (pushAddress({}), ascend());
  const up = search && button({ class: 'tab' }, leave, '↑ All outcomes');
  stage.append(h('div', { class: 'traces' }, up, nav));
}
stage.append(host);

followAddress(({ trace, step }) => {
  const index = (trace ?? 1) - 1;
  if (trace ?? step) void descend(index in traces ? index : 0, step);
  else if (search && shown) ascend();
  else void show(0);
});
