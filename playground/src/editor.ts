// CodeMirror, with one history of edits for each script.
import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
} from '@codemirror/commands';
import { javascript } from '@codemirror/lang-javascript';
import { bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { EditorState, StateEffect, StateField } from '@codemirror/state';
import {
  Decoration,
  EditorView,
  keymap,
  lineNumbers,
  WidgetType,
  type DecorationSet,
} from '@codemirror/view';
import { tagHighlighter, tags } from '@lezer/highlight';
import { h } from '../../viewer/src/dom';
import type { Script } from './scripts';

/** The classes are the viewer's, so that code has the same colours in both. */
const colours = tagHighlighter([
  { tag: tags.comment, class: 'comment' },
  { tag: [tags.string, tags.regexp], class: 'string' },
  { tag: tags.keyword, class: 'keyword' },
  { tag: [tags.number, tags.bool, tags.null, tags.self], class: 'literal' },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: 'callee' },
]);

class Explanation extends WidgetType {
  constructor(private readonly message: string) {
    super();
  }

  toDOM() {
    return h('div', { class: 'explanation' }, this.message);
  }
}

const setMarks = StateEffect.define<DecorationSet>();

/** The line that failed. An edit takes the mark away, since it may be the cure. */
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (shown, { effects, docChanged }) =>
    effects.find((effect) => effect.is(setMarks))?.value ?? (docChanged ? Decoration.none : shown),
  provide: (field) => EditorView.decorations.from(field),
});

const extensions = [
  lineNumbers(),
  history(),
  javascript({ typescript: true }),
  syntaxHighlighting(colours),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  marks,
  keymap.of([
    // The page has a use of its own for this key.
    { key: 'Mod-Enter', run: () => true, shift: () => true },
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...historyKeymap,
    indentWithTab,
  ]),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ 'aria-label': 'Script', 'aria-describedby': 'keys' }),
  EditorView.cspNonce.of(document.querySelector<HTMLElement>('[nonce]')?.nonce ?? ''),
];

export class Editor {
  private readonly view = new EditorView({ extensions });
  private readonly states = new Map<Script, EditorState>();
  readonly element = this.view.dom;

  constructor(private readonly edited: () => void) {}

  /** Shows a script with its text as it now is. */
  open(script: Script) {
    this.view.setState(this.states.get(script) ?? this.firstState(script));
    this.replace(script.text);
  }

  private firstState(script: Script): EditorState {
    const listener = EditorView.updateListener.of(({ state, docChanged }) => {
      this.states.set(script, state);
      if (!docChanged) return;
      script.edit(state.doc.toString());
      this.edited();
    });
    return EditorState.create({ doc: script.text, extensions: [extensions, listener] });
  }

  /** Changes the whole text, in one step that can be undone. */
  replace(text: string) {
    const { doc } = this.view.state;
    if (doc.toString() === text) return;
    this.view.dispatch({
      changes: { from: 0, to: doc.length, insert: text },
      annotations: isolateHistory.of('full'),
    });
  }

  mark(number: number, message: string) {
    const { doc } = this.view.state;
    const line = doc.line(Math.max(1, Math.min(number, doc.lines)));
    const below = Decoration.widget({ widget: new Explanation(message), block: true, side: 1 });
    const decorations = [
      Decoration.line({ class: 'failed' }).range(line.from),
      below.range(line.to),
    ];
    this.view.dispatch({
      effects: [
        setMarks.of(Decoration.set(decorations)),
        EditorView.scrollIntoView(line.to, { yMargin: 80 }),
      ],
    });
  }

  clearMark() {
    this.view.dispatch({ effects: setMarks.of(Decoration.none) });
  }

  get hasFocus(): boolean {
    return this.element.contains(document.activeElement);
  }

  focus() {
    this.view.focus();
  }
}
