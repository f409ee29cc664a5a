interface Bindings {
  'process/output': {
    /** Each write returns whether all has gone out, or the code of a failure. */
    writeText(fd: 1 | 2, text: string): boolean | string;
    writeBytes(fd: 1 | 2, bytes: ArrayBufferView): boolean | string;
    /** Names the function that hears when what had to wait has gone out, or cannot. */
    onEmptied(callback: (descriptors: number[], code?: string) => void): void;
    isTerminal(fd: number): boolean;
  };
}
