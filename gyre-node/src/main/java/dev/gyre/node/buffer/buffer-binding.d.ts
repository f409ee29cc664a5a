/** A view, and the start and end of the bytes meant. */
type ByteRange = [view: ArrayBufferView, start: number, end: number];

interface Bindings {
  buffer: {
    maxStringLength: number;
    /** The functions below take an encoding as its index here. */
    encodings: BufferEncoding[];
    encode(encoding: number, text: string): ArrayBuffer;
    decode(encoding: number, ...source: ByteRange): string;
    /** Writes as many whole characters as fit, and returns the number of bytes. */
    write(encoding: number, text: string, ...target: ByteRange): number;
    utf8Length(text: string): number;
    compare(a: Uint8Array, b: Uint8Array): -1 | 0 | 1;
    search(haystack: ArrayBufferView, needle: Uint8Array, from: number, step: number): number;
    fill(pattern: ArrayBufferView, ...target: ByteRange): void;
    copy(...ranges: [...source: ByteRange, ...target: ByteRange]): void;
    isUtf8(bytes: ArrayBufferView | ArrayBufferLike): boolean;
    isAscii(bytes: ArrayBufferView | ArrayBufferLike): boolean;
  };
}
