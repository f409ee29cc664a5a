interface Bindings {
  text: {
    encode(text: string): ArrayBuffer;
    encodeInto(text: string, target: Uint8Array): [read: number, written: number];
    /** Returns undefined if this JDK lacks the charset. */
    newDecoder(charset: string, fatal: boolean): Token<'Decoder'> | undefined;
    /** Returns undefined for a fatal error. */
    decode(
      decoder: Token<'Decoder'>,
      bytes: ArrayBufferView | ArrayBufferLike,
      last: boolean,
    ): string | undefined;
  };
}
