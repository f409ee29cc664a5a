package dev.gyre.node.zlib;

import java.util.Arrays;
import java.util.PriorityQueue;

/** A canonical prefix code, as in section 3.2.2 of RFC 1951. */
final class HuffmanCode {
  private final int[] lengths;

  /** With their bits reversed, which is the order in which they are written. */
  private final int[] codes;

  HuffmanCode(int[] lengths) {
    this.lengths = lengths;
    codes = new int[lengths.length];
    int next = 0;
    for (int length = 1; length <= 15; length++, next <<= 1) {
      for (int symbol = 0; symbol < lengths.length; symbol++) {
        if (lengths[symbol] == length) {
          codes[symbol] = Integer.reverse(next++) >>> (32 - length);
        }
      }
    }
  }

  /** Returns a short code for symbols with these counts, none of which takes over {@code limit}. */
  static HuffmanCode fitting(int[] counts, int limit) {
    int[] weights = counts.clone();
    // A reader refuses a code of fewer than two symbols.
    for (int i = 0; Arrays.stream(weights).filter(weight -> weight > 0).count() < 2; i++) {
      weights[i] = Math.max(weights[i], 1);
    }
    int[] lengths = depths(weights);
    while (Arrays.stream(lengths).anyMatch(length -> length > limit)) {
      Arrays.setAll(weights, i -> (weights[i] + 1) / 2);
      lengths = depths(weights);
    }
    return new HuffmanCode(lengths);
  }

  private static int[] depths(int[] weights) {
    // Each has its weight in the high half and its index in the low. Inner nodes follow the leaves.
    PriorityQueue<Long> nodes = new PriorityQueue<>();
    for (int symbol = 0; symbol < weights.length; symbol++) {
      if (weights[symbol] > 0) {
        nodes.add((long) weights[symbol] << 32 | symbol);
      }
    }
    int[] parents = new int[2 * weights.length];
    for (int inner = weights.length; nodes.size() > 1; inner++) {
      long one = nodes.remove();
      long other = nodes.remove();
      parents[(int) one] = parents[(int) other] = inner;
      nodes.add(((one >> 32) + (other >> 32)) << 32 | inner);
    }
    int[] depths = new int[parents.length];
    for (int node = parents.length - 1; node >= 0; node--) {
      depths[node] = parents[node] == 0 ? 0 : depths[parents[node]] + 1;
    }
    return Arrays.copyOf(depths, weights.length);
  }

  int lengthOf(int symbol) {
    return lengths[symbol];
  }

  /** Returns the lengths up to that of the last symbol in use. */
  int[] usedLengths() {
    int count = lengths.length;
    while (lengths[count - 1] == 0) {
      count--;
    }
    return Arrays.copyOf(lengths, count);
  }

  int bitsFor(int[] counts) {
    int bits = 0;
    for (int symbol = 0; symbol < counts.length; symbol++) {
      bits += counts[symbol] * lengths[symbol];
    }
    return bits;
  }

  void write(BitWriter bits, int symbol) {
    bits.write(codes[symbol], lengths[symbol]);
  }
}
