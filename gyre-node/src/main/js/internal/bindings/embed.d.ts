interface Bindings {
  embed: {
    /** Tells the host that the program can take calls. */
    ready(): void;
    globals(): Record<string, unknown>;
    module(name: string): Record<string, unknown> | undefined;
    succeed(call: Token<'Call'>, value: unknown): void;
    fail(call: Token<'Call'>, error: unknown): void;
  };
}
