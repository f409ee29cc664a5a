/** Why a text cannot be stripped, and where. */
interface Refusal extends SyntaxError {
  pos: number;
  end?: number;
  isUnsupported?: boolean;
}

declare module 'sucrase-parser' {
  export { parse } from 'sucrase/dist/types/parser';
  export { isDeclaration } from 'sucrase/dist/types/parser/tokenizer';
  export { TokenType } from 'sucrase/dist/types/parser/tokenizer/types';
}
