// The scripts that one can open: the examples and one's own. Each keeps its own edits.
import { keep, onKept, recall } from '../../viewer/src/storage';

/** The text of each file in examples/, by name. The build puts it here. */
declare const EXAMPLES: Record<string, string>;

/** The order to learn in. An example that is not named here comes last. */
const CHAPTERS: Record<string, string[]> = {
  'The loop': ['queues', 'stack-first', 'staying-alive'],
  Microtasks: [
    'ticks-first',
    'jobs-finish-first',
    'microtasks-go-first',
    'await-hops',
    'time-to-listen',
    'ticks-starve-the-loop',
  ],
  Timers: ['timer-delays', 'between-timers', 'intervals'],
  'I/O': ['polling-for-io', 'read-takes-turns'],
  'Check and close': ['between-immediates', 'close-phase', 'closing-a-file'],
  Races: ['timer-or-read', 'timer-or-immediate', 'lost-update', 'flaky-test'],
  Beyond: ['fetch', 'workers', 'typescript'],
};

const MOST_DISCARDED = 10;

const BLANK = "// Write a Node script here, and run it.\nconsole.log('hello');\n";

export class Script {
  readonly title: string;
  text: string;
  /** False while there are edits that the browser would not keep. */
  isKept = true;

  constructor(
    readonly name: string,
    readonly original: string,
  ) {
    const words = name
      .replaceAll('-', ' ')
      .replace(/\bio\b/, 'I/O')
      .replace('typescript', 'TypeScript');
    this.title = words[0].toUpperCase() + words.slice(1);
    this.text = recall(this.key) ?? original;
  }

  get key() {
    return `draft:${this.name}`;
  }

  get isEdited() {
    return this.text !== this.original;
  }

  edit(text: string) {
    if (text === this.text) return;
    this.text = text;
    this.isKept = keep(this.key, this.isEdited ? text : undefined);
  }

  /** The texts that resets have taken away, the latest first. */
  get discarded(): string[] {
    return JSON.parse(recall(`discarded:${this.name}`) ?? '[]');
  }

  private setDiscarded(texts: string[]) {
    keep(`discarded:${this.name}`, JSON.stringify([...new Set(texts)].slice(0, MOST_DISCARDED)));
  }

  /** Puts the edits by, and returns the text to start from. */
  discard(): string {
    this.setDiscarded([this.text, ...this.discarded]);
    return this.original;
  }

  /** Returns what the last reset took. Newer edits go to the back, where asking again finds them. */
  recover(): string {
    const [latest = this.text, ...older] = this.discarded.filter((text) => text !== this.text);
    this.setDiscarded(this.isEdited ? [...older.slice(0, MOST_DISCARDED - 1), this.text] : older);
    return latest;
  }
}

/** An example's last comment would give its answer away, and be wrong after an edit. */
const example = (name: string) =>
  new Script(name, EXAMPLES[name].replace(/\n\/\/ Prints[^]*$/, ''));

const listed = Object.values(CHAPTERS).flat();
const others = Object.keys(EXAMPLES).filter((name) => !listed.includes(name));

export const chapters = [
  { title: 'Yours', scripts: [new Script('scratchpad', BLANK)] },
  ...Object.entries({ ...CHAPTERS, More: others })
    .filter(([, names]) => names.length > 0)
    .map(([title, names]) => ({ title, scripts: names.map(example) })),
];

export const scripts = chapters.flatMap((chapter) => chapter.scripts);

/** Returns the script that was open last: in this tab, or else in any. */
export function lastOpened(): Script {
  const name = recall('open', 'sessionStorage') ?? recall('open');
  return scripts.find((script) => script.name === name) ?? scripts[1];
}

export function rememberOpened({ name }: Script) {
  keep('open', name, 'sessionStorage');
  keep('open', name);
}

/** Follows edits in other tabs, so that this one never saves older text over them. */
export function onEditElsewhere(changed: (script: Script) => void) {
  onKept((key, text) => {
    const script = scripts.find((each) => each.key === key);
    if (!script) return;
    script.text = text ?? script.original;
    changed(script);
  });
}
