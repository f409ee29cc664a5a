// The page's address, which names a trace and a step.

/** Browsers refuse a page that rewrites its address at every frame. */
const DELAY = 150;

/** Both are counted from 1. With neither, it is the top of the page. */
export interface Spot {
  trace?: number;
  step?: number;
}

let pending: { spot: Spot; timer: number } | undefined;

export function linkTo(spot: Spot): string {
  const url = new URL(location.href);
  const parts = Object.entries(spot).filter(([, value]) => value !== undefined);
  url.hash = parts.map((part) => part.join('=')).join('&');
  return url.href;
}

function write(how: 'pushState' | 'replaceState', spot: Spot) {
  clearTimeout(pending?.timer);
  pending = undefined;
  // A frame made from srcdoc has no address of its own to change.
  if (location.protocol !== 'about:') history[how](null, '', linkTo(spot));
}

export function keepInAddress(spot: Spot) {
  clearTimeout(pending?.timer);
  pending = { spot, timer: window.setTimeout(() => write('replaceState', spot), DELAY) };
}

/** Makes a place that Back leaves. */
export function pushAddress(spot: Spot) {
  if (pending) write('replaceState', pending.spot);
  write('pushState', spot);
}

/** Calls `go` now, and when the user changes the address or goes back. */
export function followAddress(go: (spot: Spot) => void) {
  function read() {
    clearTimeout(pending?.timer);
    pending = undefined;
    const wanted = new URLSearchParams(location.hash.slice(1));
    const number = (name: string) => Number(wanted.get(name)) || undefined;
    go({ trace: number('trace'), step: number('step') });
  }
  window.addEventListener('hashchange', read);
  read();
}
