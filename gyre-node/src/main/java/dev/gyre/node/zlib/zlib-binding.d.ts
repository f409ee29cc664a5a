type ZlibFormat = 'RAW' | 'ZLIB' | 'GZIP' | 'EITHER';
type ZlibStep = [codec: Token<'Codec'>, input: Uint8Array, flush: number, outputSize: number];
/** Output of the full size means that there may be more. */
type ZlibResult = [output: ArrayBuffer, bytesRead: number] | Error;

interface Bindings {
  zlib: {
    compressor(
      format: ZlibFormat,
      dictionary: ArrayBufferView | ArrayBufferLike,
      windowBits: number,
      memLevel: number,
      level: number,
      strategy: number,
    ): Token<'Codec'>;
    decompressor(
      format: ZlibFormat,
      dictionary: ArrayBufferView | ArrayBufferLike,
      windowBits: number,
    ): Token<'Codec'>;
    step(...step: ZlibStep): ZlibResult;
    stepLater(...args: [...ZlibStep, callback: (result: ZlibResult) => void]): void;
    tune(compressor: Token<'Codec'>, level: number, strategy: number): void;
    reset(codec: Token<'Codec'>): void;
    close(codec: Token<'Codec'>): void;
    crc32(data: ArrayBufferView, initial: number): number;
  };
}
