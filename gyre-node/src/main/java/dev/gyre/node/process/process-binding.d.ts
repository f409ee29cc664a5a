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
  clock: {
    /** The date at which the loop began, in milliseconds. */
    origin: number;
    isReal: boolean;
    /** Whether the default locale's language is. */
    isEnglish: boolean;
    /** Moves local time to a value of TZ. */
    setZone(variable: string | undefined): void;
    date(): number;
    /** The time since the loop began. */
    nanos(): number;
    idleNanos(): number;
  };
  'process/output': {
    /** Each write returns whether all has gone out, or the code of a failure. */
    writeText(fd: 1 | 2, text: string): boolean | string;
    writeBytes(fd: 1 | 2, bytes: ArrayBufferView): boolean | string;
    /** Names the function that hears when what had to wait has gone out, or cannot. */
    onEmptied(callback: (descriptors: number[], code?: string) => void): void;
    isTerminal(fd: number): boolean;
  };
}
