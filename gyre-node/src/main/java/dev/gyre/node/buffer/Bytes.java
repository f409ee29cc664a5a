package dev.gyre.node.buffer;

import java.nio.ByteBuffer;

/** Comparing, searching and filling. Every buffer here starts at position 0. */
final class Bytes {
  private static final long ONES = 0x0101010101010101L;

  private Bytes() {}

  /** Returns -1, 0 or 1. Bytes are unsigned, which they are not for ByteBuffer.compareTo. */
  static int compare(ByteBuffer a, ByteBuffer b) {
    int at = a.mismatch(b);
    if (at < 0) {
      return 0;
    }
    return Integer.signum(
        at == a.limit() || at == b.limit()
            ? a.limit() - b.limit()
            : Byte.compareUnsigned(a.get(at), b.get(at)));
  }

  /** Tries {@code from} and each {@code step} after it, for a needle that is not empty. */
  static int search(ByteBuffer haystack, ByteBuffer needle, int from, int step) {
    int length = needle.limit();
    int last = haystack.limit() - length;
    byte head = needle.get(0);
    byte tail = needle.get(length - 1);
    long heads = ONES * (head & 0xFF);
    long tails = ONES * (tail & 0xFF);
    for (int at = from; at >= 0 && at <= last; at += step) {
      // Eight places are passed at once if none has both the first byte and the last.
      while (step == 1
          && at + Long.BYTES <= last
          && !hasZeroByte(
              (haystack.getLong(at) ^ heads) | (haystack.getLong(at + length - 1) ^ tails))) {
        at += Long.BYTES;
      }
      if (haystack.get(at) == head
          && haystack.get(at + length - 1) == tail
          && (length <= 2 || haystack.slice(at, length).mismatch(needle) < 0)) {
        return at;
      }
    }
    return -1;
  }

  private static boolean hasZeroByte(long bytes) {
    return ((bytes - ONES) & ~bytes & (ONES << 7)) != 0;
  }

  /** Repeats a pattern that is not empty, doubling what is filled at each step. */
  static void fill(ByteBuffer target, ByteBuffer pattern) {
    int filled = Math.min(pattern.limit(), target.limit());
    target.put(0, pattern, 0, filled);
    while (filled < target.limit()) {
      int count = Math.min(filled, target.limit() - filled);
      target.put(filled, target, 0, count);
      filled += count;
    }
  }

  static boolean isAscii(ByteBuffer bytes) {
    for (int i = 0; i < bytes.limit(); i++) {
      if (bytes.get(i) < 0) {
        return false;
      }
    }
    return true;
  }
}
