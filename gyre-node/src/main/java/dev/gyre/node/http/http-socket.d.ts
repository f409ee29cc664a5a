/** What `http` runs over: any Duplex, which may also have these. */
type HttpSocket = import('node:stream').Duplex & {
  connecting?: boolean;
  timeout?: number;
  server?: unknown;
  parser?: unknown;
  destroySoon?(): void;
  setTimeout?(millis: number): unknown;
  setNoDelay?(enable?: boolean): unknown;
  setKeepAlive?(enable?: boolean, millis?: number): unknown;
  ref?(): unknown;
  unref?(): unknown;
  /** The message whose turn it is to write. */
  _httpMessage?: any;
  _hadError?: boolean;
  /** Whether reading has stopped until responses have drained. */
  _paused?: boolean;
  /** Whether a server's parser is what reads it. */
  _feedsServer?: boolean;
};
