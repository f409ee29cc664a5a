/** What `http` runs over: any Duplex, which may also have these. */
type HttpSocket = import('node:stream').Duplex &
  Partial<
    Pick<
      import('node:net').Socket,
      'connecting' | 'destroySoon' | 'setTimeout' | 'setNoDelay' | 'setKeepAlive' | 'ref' | 'unref'
    >
  > & {
    timeout?: number;
    server?: unknown;
    parser?: unknown;
    /** The message whose turn it is to write. */
    _httpMessage?: any;
    _hadError?: boolean;
    /** Whether reading has stopped until responses have drained. */
    _paused?: boolean;
  };
