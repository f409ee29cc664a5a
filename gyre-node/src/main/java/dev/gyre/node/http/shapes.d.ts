/** In each result of the parser, `next` is the offset of the first byte that it has not read. */
type ParsedHead = [
  kind: 'head',
  next: number,
  methodOrStatus: string | number,
  targetOrReason: string,
  majorVersion: number,
  minorVersion: number,
  rawHeaders: string[],
  keepAlive: boolean,
  upgrade: boolean,
  hasBody: boolean,
];

type Parsed =
  | ParsedHead
  | [kind: 'body', next: number, length: number]
  | [kind: 'end', next: number, rawTrailers: string[]]
  | [kind: 'more', next: number, betweenMessages: boolean]
  | [kind: 'error', next: number, code: string, reason: string];

type ParserExpects = 'REQUESTS' | 'RESPONSES' | 'BODILESS_RESPONSES';
