package dev.gyre.node.zlib;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Packs bits into bytes, the lowest first, and holds them until there is room in an output. */
final class BitWriter {
  private byte[] bytes = new byte[256];
  private int start;
  private int end;
  private int spare;
  private int spareCount;

  /** Takes up to 16 bits. */
  void write(int value, int count) {
    spare |= value << spareCount;
    for (spareCount += count; spareCount >= 8; spareCount -= 8) {
      if (end == bytes.length) {
        bytes = Arrays.copyOf(bytes, 2 * end);
      }
      bytes[end++] = (byte) spare;
      spare >>>= 8;
    }
  }

  void align() {
    write(0, -spareCount & 7);
  }

  /** Returns whether every whole byte is out. */
  boolean drainTo(ByteBuffer output) {
    int count = Math.min(end - start, output.remaining());
    output.put(bytes, start, count);
    start += count;
    if (start == end) {
      start = end = 0;
    }
    return end == 0;
  }
}
