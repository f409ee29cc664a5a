interface Bindings {
  /** One value that follows callbacks and promises from where they were scheduled. */
  'hooks/context': {
    callbacksBegun(): number;
    get(): ReadonlyMap<object, unknown> | undefined;
    set(stores: ReadonlyMap<object, unknown> | undefined): void;
  };
}
