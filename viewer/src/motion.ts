// Slides each callback from where it was to where it is now.

const CHIPS = '.chip[data-id]';

/** Runs `change`, and animates the chips that it moved or made. */
export function animate(root: HTMLElement, duration: number, change: () => void) {
  if (duration === 0 || matchMedia('(prefers-reduced-motion: reduce)').matches) return change();
  const before = new Map<string | undefined, DOMRect>();
  for (const chip of root.querySelectorAll<HTMLElement>(CHIPS)) {
    before.set(chip.dataset.id, chip.getBoundingClientRect());
  }
  change();
  // A new callback comes out of the stack that scheduled it.
  const stack = root.querySelector('.stack li')?.getBoundingClientRect();
  const chips = [...root.querySelectorAll<HTMLElement>(CHIPS)];
  const now = chips.map((chip) => chip.getBoundingClientRect());
  chips.forEach((chip, i) => {
    const known = before.get(chip.dataset.id);
    const from = known ?? (chip.classList.contains('fresh') ? stack : undefined) ?? now[i];
    const [x, y] = [from.left - now[i].left, from.top - now[i].top];
    if (known && x === 0 && y === 0) return;
    const start = { transform: `translate(${x}px, ${y}px)`, opacity: known ? 1 : 0, zIndex: 5 };
    const end = { transform: 'none', opacity: 1, zIndex: 5 };
    chip.animate([start, end], { duration, easing: 'cubic-bezier(.3, .7, .2, 1)' });
  });
}
