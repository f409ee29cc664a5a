// Light or dark: one choice for the whole page, which outlasts a reload.
import { tool } from './dom';
import { keep, recall } from './storage';

const HALF_MOON = 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18v18M12 8l7-2M12 13l9-3M12 18l8-3';

const { style } = document.documentElement;
style.colorScheme = recall('theme') ?? 'light dark';

function flip() {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const shown = style.colorScheme === 'light dark' ? system : style.colorScheme;
  const chosen = shown === 'dark' ? 'light' : 'dark';
  style.colorScheme = chosen;
  keep('theme', chosen === system ? undefined : chosen);
}

export const themeButton = () => tool('Switch between light and dark', HALF_MOON, flip);
