interface Bindings {
  text: {
    encode(text: string): ArrayBuffer;
    encodeInto(text: string, target: Uint8Array): [read: number, written: number];
    newDecoder(encoding: string, fatal: boolean): Token<'Decoder'>;
    /** Returns the start of a character that the last piece did not finish. */
    unfinished(decoder: Token<'Decoder'>): ArrayBuffer;
    /** Returns undefined for a fatal error. */
    decode(
      decoder: Token<'Decoder'>,
      bytes: ArrayBufferView | ArrayBufferLike,
      last: boolean,
    ): string | undefined;
  };
}
