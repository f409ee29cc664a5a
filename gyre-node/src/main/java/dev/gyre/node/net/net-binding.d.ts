interface NetFailure {
  code: string;
  syscall: string;
  /** What the code alone would leave a reader wondering. */
  reason?: string;
}

/** An IP address and a port, or a path and no port. */
type NetEndpoint = [address: string, port: number | undefined];

type ConnectionEvent =
  'connected' | 'received' | 'ended' | 'drained' | 'finished' | 'failed' | 'closed';

interface Bindings {
  net: {
    lookup(host: string, done: (failure: NetFailure | undefined, found: string[]) => void): void;

    listen(
      ...args: [
        ...NetEndpoint,
        backlog: number,
        reusePort: boolean,
        accepted: (connection: Token<'Connection'>) => void,
      ]
    ): [Token<'Server'>] | NetFailure;
    /** Returns undefined for a path. */
    serverAddress(server: Token<'Server'>): [address: string, port: number] | undefined;
    refServer(server: Token<'Server'>): void;
    unrefServer(server: Token<'Server'>): void;
    closeServer(server: Token<'Server'>): void;

    connect(
      ...args: [...NetEndpoint, localAddress: string | undefined, localPort: number]
    ): [Token<'Connection'>] | NetFailure;
    setListener(
      connection: Token<'Connection'>,
      listener: (name: ConnectionEvent, value?: ArrayBuffer | NetFailure) => void,
    ): void;
    resume(connection: Token<'Connection'>, chunkSize: number): void;
    pause(connection: Token<'Connection'>): void;
    /**
     * Text comes with the number of its encoding. Returns the number of bytes, negated
     * if they have not all gone out: then the connection has failed, or 'drained' will follow.
     */
    write(connection: Token<'Connection'>, data: string | Uint8Array, encoding?: number): number;
    /** As write, for data and encodings in turn. */
    writeAll(connection: Token<'Connection'>, pieces: unknown[]): number;
    queuedBytes(connection: Token<'Connection'>): number;
    failure(connection: Token<'Connection'>): NetFailure | undefined;
    end(connection: Token<'Connection'>): void;
    close(connection: Token<'Connection'>): void;
    /** For a socket that is closed before it has a connection. */
    inClosePhase(callback: () => void): void;
    reset(connection: Token<'Connection'>): void;
    ref(connection: Token<'Connection'>): void;
    unref(connection: Token<'Connection'>): void;
    /** Returns undefined for a path, or if the socket has no such address. */
    address(
      connection: Token<'Connection'>,
      remote: boolean,
    ): [address: string, port: number] | undefined;
    setNoDelay(connection: Token<'Connection'>, enable: boolean): void;
    setKeepAlive(connection: Token<'Connection'>, enable: boolean, idleSeconds: number): void;
    setTypeOfService(connection: Token<'Connection'>, value: number): void;
  };
}
