interface Site {
  file: string;
  line: number;
  column: number;
  text: string;
}

interface Bindings {
  process: {
    /** A path for a file; otherwise the code. */
    entry: [kind: 'file' | 'eval' | 'stdin' | 'hosted', text: string];
    args: string[];
    execPath: string;
    osName: string;
    osArch: string;
    env(): Record<string, string>;
    pid(): number;
    /** Tells the host of the error that ends the program. */
    fatal(error: unknown): void;
    cwd(): string;
    siteOfError(value: unknown): Site | undefined;
    exit(code: number): never;
    abort(): never;
  };
  'process/clock': {
    /** The date at which the loop began, in milliseconds. */
    origin: number;
    isReal: boolean;
    date(): number;
    /** The time since the loop began. */
    nanos(): number;
    idleNanos(): number;
  };
  'process/output': {
    /** Each write returns the system's words for a failure. */
    writeText(fd: 1 | 2, text: string): string | undefined;
    writeBytes(fd: 1 | 2, bytes: ArrayBufferView): string | undefined;
    isTerminal(fd: number): boolean;
  };
}

interface Bindings {
  'process/machine': {
    hostname(): string;
    release(): string;
    processors(): number;
    version(): string;
    loadAverages(): number[];
    /** Seconds since the machine started. */
    uptime(): number;
    totalMemory(): number;
    freeMemory(): number;
    heap(): [total: number, used: number, resident: number];
    cpuMicros(): number;
    parentPid(): number;
    user(): [name: string, uid: number, gid: number, home: string];
    interfaces(): [name: string, address: string, prefix: number, mac: string, internal: boolean][];
  };
  'process/signals': {
    listen(signal: string, callback: () => void): void;
    ignore(signal: string): void;
    /** Returns an error code, or undefined. */
    send(pid: number, signal: string, number: number): string | undefined;
  };
}
