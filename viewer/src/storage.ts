// What the browser keeps for the page. A browser may refuse to, and the page still works then.

type Area = 'localStorage' | 'sessionStorage';

export function recall(key: string, area: Area = 'localStorage'): string | undefined {
  try {
    return window[area].getItem(`gyre:${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Forgets the key if there is no value. Returns whether the browser did as asked. */
export function keep(key: string, value: string | undefined, area: Area = 'localStorage'): boolean {
  try {
    if (value === undefined) window[area].removeItem(`gyre:${key}`);
    else window[area].setItem(`gyre:${key}`, value);
    return true;
  } catch {
    return false;
  }
}

/** Calls `heard` when another tab changes what is kept. */
export function onKept(heard: (key: string, value: string | undefined) => void) {
  window.addEventListener('storage', ({ key, newValue }) => {
    if (key?.startsWith('gyre:')) heard(key.slice('gyre:'.length), newValue ?? undefined);
  });
}
