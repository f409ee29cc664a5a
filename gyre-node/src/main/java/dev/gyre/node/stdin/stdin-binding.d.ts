interface Bindings {
  stdin: {
    open(fd: number, isTerminal: boolean): Token<'Reader'>;
    /** Reads one chunk. At the end of the input there is neither an error's code nor bytes. */
    read(reader: Token<'Reader'>, callback: (code?: string, bytes?: ArrayBuffer) => void): void;
    keepAlive(reader: Token<'Reader'>, wanted: boolean): void;
  };
}
