interface Bindings {
  embed: {
    /** Tells the host that the program can take calls. */
    ready(): void;
    globals(): Record<string, unknown>;
    module(name: string): Record<string, unknown> | undefined;
    succeed(call: Token<'Call'>, value: unknown, holder: unknown): void;
    fail(call: Token<'Call'>, error: unknown): void;
    /** Fails the call whose code is running. Returns false if that has ended, or there is none. */
    blame(error: unknown): boolean;
    /** Returns true if it will call `exit` once the runtime's other calls have ended. */
    putOffExit(code: number, exit: () => void): boolean;
  };
}
