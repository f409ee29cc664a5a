package dev.gyre.node.zlib;

import java.nio.ByteBuffer;

/** One compression or decompression. A pool thread may be in a step when the loop's calls in. */
sealed interface Codec permits Compressor, Decompressor, NativeCodec {
  /** Deflate's flush mode that says no more input will come. */
  int FINISH = 4;

  /**
   * Works until the output is full, the input is used up, or the data ends.
   *
   * @param flush one of the format's flush modes
   */
  void step(ByteBuffer input, ByteBuffer output, int flush) throws ZlibException;

  /** Forgets all that has gone before. */
  void reset();

  /**
   * Frees the native memory now. The collector frees that of a codec that is dropped without this.
   */
  void close();
}
