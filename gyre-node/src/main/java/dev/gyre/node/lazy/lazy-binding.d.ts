interface Bindings {
  lazy: {
    /** Defines properties that are made on first use. Spaces separate the names. */
    defineLazyValues(
      target: object,
      names: string,
      make: (name: string) => unknown,
      enumerable: boolean,
    ): void;

    /**
     * Defines functions that load the real one when first called. They cannot be used with `new`.
     * @param signatures such as 'open/4 readUInt8|readUint8/0': a name, any others, and the length
     */
    defineLazyFunctions(target: object, signatures: string, make: (name: string) => unknown): void;
  };
}
