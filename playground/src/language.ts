// Tells TypeScript from JavaScript. Text that could be either is JavaScript, as with `node -e`.
import { javascriptLanguage, typescriptLanguage } from '@codemirror/lang-javascript';
import type { LRLanguage } from '@codemirror/language';

/** Nodes of the grammar that only TypeScript has. */
const TYPED =
  /^(Type(?!ArgList)|(Interface|Enum|Namespace|Ambient)Declaration$|Privacy$|Optional$)/;

/** Counts what a grammar cannot read, and what it reads as types. */
function survey({ parser }: LRLanguage, text: string) {
  let [faults, types] = [0, 0];
  parser.parse(text).iterate({
    enter({ type, node }) {
      if (type.isError) faults++;
      const isBang = type.name === 'PostfixExpression' && node.lastChild?.name === 'LogicOp';
      if (TYPED.test(type.name) || isBang) types++;
      // Such as `a < b > (c)` is JavaScript too.
      return type.name !== 'TypeArgList';
    },
  });
  return { faults, types };
}

export function isTypeScript(text: string): boolean {
  const typed = survey(typescriptLanguage, text);
  return typed.types > 0 || typed.faults < survey(javascriptLanguage, text).faults;
}
