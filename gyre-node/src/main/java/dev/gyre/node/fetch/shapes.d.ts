/** An event, where it ends, and a part, a start and a length for each piece of text on the way. */
type Scanned =
  | ['head', number, any[], status: number, upgrade: boolean, keepAlive: boolean, body: boolean]
  | ['body', number, any[], length: number]
  | ['more' | 'end', number, any[]]
  | ['error', number, any[], code: string, reason: string];

/** A part of undici, which scripts/undici.mjs cuts out: a function for each file. */
declare module 'undici-*' {
  const files: Record<string, () => any>;
  export = files;
}
