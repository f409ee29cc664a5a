package dev.gyre.node.zlib;

import java.util.Arrays;

/** How a block describes its own two codes. See section 3.2.7 of RFC 1951. */
final class CodeHeader {
  private static final int[] ORDER = {
    16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15
  };
  private static final int AGAIN = 16;
  private static final int FEW_ZEROS = 17;
  private static final int MANY_ZEROS = 18;

  private final int literalCount;
  private final int distanceCount;
  private final int[] counts = new int[ORDER.length];

  /** Each has a symbol in its low byte, and the value of its extra bits above. */
  private final int[] items;

  private int size;
  private final HuffmanCode code;
  private int orderCount = ORDER.length;

  CodeHeader(HuffmanCode literals, HuffmanCode distances) {
    int[] first = literals.usedLengths();
    int[] second = distances.usedLengths();
    literalCount = first.length;
    distanceCount = second.length;
    items = new int[literalCount + distanceCount];
    addRuns(first);
    addRuns(second);
    code = HuffmanCode.fitting(counts, 7);
    while (code.lengthOf(ORDER[orderCount - 1]) == 0) {
      orderCount--;
    }
  }

  private void addRuns(int[] lengths) {
    for (int at = 0, run; at < lengths.length; at += run) {
      int length = lengths[at];
      int most = length == 0 ? 138 : at > 0 && lengths[at - 1] == length ? 6 : 1;
      run = 1;
      while (run < most && at + run < lengths.length && lengths[at + run] == length) {
        run++;
      }
      run = run < 3 ? 1 : run;
      int symbol = run == 1 ? length : length > 0 ? AGAIN : run > 10 ? MANY_ZEROS : FEW_ZEROS;
      counts[symbol]++;
      items[size++] = symbol | (run == 1 ? 0 : run - (run > 10 ? 11 : 3)) << 8;
    }
  }

  private static int extraBits(int item) {
    return switch (item & 0xff) {
      case AGAIN -> 2;
      case FEW_ZEROS -> 3;
      case MANY_ZEROS -> 7;
      default -> 0;
    };
  }

  int bits() {
    int extra = Arrays.stream(items, 0, size).map(CodeHeader::extraBits).sum();
    return 14 + 3 * orderCount + code.bitsFor(counts) + extra;
  }

  void write(BitWriter bits) {
    bits.write(literalCount - 257, 5);
    bits.write(distanceCount - 1, 5);
    bits.write(orderCount - 4, 4);
    for (int i = 0; i < orderCount; i++) {
      bits.write(code.lengthOf(ORDER[i]), 3);
    }
    for (int i = 0; i < size; i++) {
      code.write(bits, items[i] & 0xff);
      bits.write(items[i] >> 8, extraBits(items[i]));
    }
  }
}
