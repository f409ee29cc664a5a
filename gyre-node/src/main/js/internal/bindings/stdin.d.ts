interface Bindings {
  stdin: {
    /** Reads one chunk. At the end of the input there is neither an error nor bytes. */
    read(callback: (error?: Error, bytes?: ArrayBuffer) => void): void;
    keepAlive(wanted: boolean): void;
  };
}
