interface Site {
  file: string;
  line: number;
  column: number;
  text: string;
}

interface Bindings {
  process: {
    /** A path for a file; otherwise the code. */
    entry: [kind: 'file' | 'eval' | 'stdin', text: string];
    args: string[];
    execPath: string;
    osName: string;
    osArch: string;
    env(): Record<string, string>;
    pid(): number;
    cwd(): string;
    siteOfError(value: unknown): Site | undefined;
    exit(code: number): never;
  };
  'process/clock': {
    /** The date at which the loop began, in milliseconds. */
    origin: number;
    date(): number;
    /** The time since the loop began. */
    nanos(): number;
  };
  'process/output': {
    /** Each write returns the system's words for a failure. */
    writeText(fd: 1 | 2, text: string): string | undefined;
    writeBytes(fd: 1 | 2, bytes: ArrayBufferView): string | undefined;
    isTerminal(fd: number): boolean;
  };
}
