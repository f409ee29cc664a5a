// The stand-alone page: shows the traces that are embedded in it, and keeps the step in its address.
import { mount, type Viewer } from './mount';
import { h } from './dom';

/** Browsers refuse a page that rewrites its address at every frame. */
const ADDRESS_DELAY = 150;

const host = document.getElementById('gyre') as HTMLElement;
const embedded = [
  ...document.querySelectorAll<HTMLScriptElement>('script[type="application/x-gyre-trace"]'),
];
let shown: { index: number; viewer: Viewer } | undefined;
let addressTimer = 0;

function textOf(script: HTMLScriptElement): string | Promise<string> {
  if (script.dataset.gzip === undefined) return script.text;
  const binary = atob(script.text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip')),
  ).text();
}

function link(index: number, step: number): string {
  const url = new URL(location.href);
  url.hash = `${embedded.length > 1 ? `trace=${index + 1}&` : ''}step=${step}`;
  return url.href;
}

function keepInAddress(index: number, step: number) {
  clearTimeout(addressTimer);
  // A frame made from srcdoc has no address of its own to change.
  if (location.protocol === 'about:') return;
  addressTimer = window.setTimeout(
    () => history.replaceState(null, '', link(index, step)),
    ADDRESS_DELAY,
  );
}

async function show(index: number, step?: number) {
  if (shown?.index === index) {
    if (step !== undefined) shown.viewer.goTo(step);
    return;
  }
  const script = embedded[index];
  try {
    const text = await textOf(script);
    shown?.viewer.destroy();
    const viewer = mount(host, text, {
      step,
      event: Number(script.dataset.event),
      keyboard: document,
      link: (to) => link(index, to),
      onStep: (to) => keepInAddress(index, to),
      tabs: embedded.map((each, i) => ({
        title: each.dataset.title ?? '',
        selected: i === index,
        select: () => void show(i),
      })),
    });
    shown = { index, viewer };
    document.title = `${viewer.title} · Gyre trace`;
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    host.replaceChildren(h('p', { role: 'alert' }, `This trace cannot be shown. ${cause}`));
  }
}

function followAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  const index = Number(wanted.get('trace')) - 1;
  void show(index in embedded ? index : 0, Number(wanted.get('step')) || undefined);
}

window.addEventListener('hashchange', followAddress);
followAddress();
