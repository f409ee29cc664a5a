package dev.gyre.node.zlib;

import java.nio.ByteBuffer;

/** Makes the blocks of RFC 1951, with nothing around them. */
sealed interface RawDeflater permits JdkDeflater, TunedDeflater {
  int NO_FLUSH = 0;
  int FULL_FLUSH = 3;

  static RawDeflater of(Tuning tuning, byte[] dictionary) {
    return tuning.suitsJdk()
        ? new JdkDeflater(tuning, dictionary)
        : new TunedDeflater(tuning, dictionary);
  }

  /**
   * Works until the output is full or the input is used up, and returns whether the last block is
   * out. A partial or a block flush is a sync flush, which gives all that they do.
   */
  boolean deflate(ByteBuffer input, ByteBuffer output, int flush);

  /** Returns the deflater to go on with. All input so far has been flushed. */
  RawDeflater tuned(Tuning tuning);

  void close();
}
