package dev.gyre.node.zlib;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Collects literals and repeats, and writes them as the shortest kind of block in RFC 1951. */
final class Block {
  private static final int END = 256;
  private static final int MOST_STORED = 0xffff;
  private static final HuffmanCode FIXED_LITERALS =
      new HuffmanCode(
          IntStream.range(0, 288).map(i -> i < 144 || i >= 280 ? 8 : i < END ? 9 : 7).toArray());
  private static final HuffmanCode FIXED_DISTANCES =
      new HuffmanCode(IntStream.range(0, 30).map(i -> 5).toArray());

  /** Each is a literal, or has a repeat's distance above the nine bits of its length. */
  private final int[] symbols;

  private final int[] literalCounts = new int[286];
  private final int[] distanceCounts = new int[30];
  private int size;
  private int extraBits;

  Block(int capacity) {
    symbols = new int[capacity - 1];
  }

  boolean isFull() {
    return size == symbols.length;
  }

  void addLiteral(byte literal) {
    symbols[size++] = literal & 0xff;
    literalCounts[literal & 0xff]++;
  }

  void addRepeat(int length, int distance) {
    symbols[size++] = distance << 9 | length;
    literalCounts[lengthSymbol(length)]++;
    distanceCounts[distanceSymbol(distance)]++;
    extraBits += lengthBits(length) + distanceBits(distance);
  }

  // Lengths and distances are floating point: a symbol has the exponent and the top bits.

  private static int lengthBits(int length) {
    return length == 258 ? 0 : Math.max(0, 29 - Integer.numberOfLeadingZeros(length - 3));
  }

  private static int lengthSymbol(int length) {
    int bits = lengthBits(length);
    return length == 258 ? 285 : 257 + 4 * bits + ((length - 3) >> bits);
  }

  private static int distanceBits(int distance) {
    return Math.max(0, 30 - Integer.numberOfLeadingZeros(distance - 1));
  }

  private static int distanceSymbol(int distance) {
    int bits = distanceBits(distance);
    return 2 * bits + ((distance - 1) >> bits);
  }

  /** Writes and forgets the symbols, which stand for the given range of the data. */
  void write(BitWriter bits, byte[] data, int from, int to, boolean last, boolean onlyFixed) {
    literalCounts[END] = 1;
    HuffmanCode literals = HuffmanCode.fitting(literalCounts, 15);
    HuffmanCode distances = HuffmanCode.fitting(distanceCounts, 15);
    CodeHeader header = new CodeHeader(literals, distances);
    int fixed = bytesFor(0, FIXED_LITERALS, FIXED_DISTANCES);
    int own = onlyFixed ? fixed : bytesFor(header.bits(), literals, distances);
    if (to - from + 4 <= Math.min(fixed, own)) {
      store(bits, data, from, to, last);
    } else if (fixed <= own) {
      bits.write(last ? 0b011 : 0b010, 3);
      writeSymbols(bits, FIXED_LITERALS, FIXED_DISTANCES);
    } else {
      bits.write(last ? 0b101 : 0b100, 3);
      header.write(bits);
      writeSymbols(bits, literals, distances);
    }
    size = extraBits = 0;
    Arrays.fill(literalCounts, 0);
    Arrays.fill(distanceCounts, 0);
  }

  private int bytesFor(int headerBits, HuffmanCode literals, HuffmanCode distances) {
    int symbolBits = literals.bitsFor(literalCounts) + distances.bitsFor(distanceCounts);
    return (3 + headerBits + symbolBits + extraBits + 7) / 8;
  }

  private void writeSymbols(BitWriter bits, HuffmanCode literals, HuffmanCode distances) {
    for (int i = 0; i < size; i++) {
      int distance = symbols[i] >> 9;
      int length = symbols[i] & 0x1ff;
      literals.write(bits, distance == 0 ? symbols[i] : lengthSymbol(length));
      if (distance > 0) {
        writeLow(bits, length - 3, lengthBits(length));
        distances.write(bits, distanceSymbol(distance));
        writeLow(bits, distance - 1, distanceBits(distance));
      }
    }
    literals.write(bits, END);
  }

  private static void writeLow(BitWriter bits, int value, int count) {
    bits.write(value & ((1 << count) - 1), count);
  }

  /** Writes a range of the data as it is, in at least one block. */
  static void store(BitWriter bits, byte[] data, int from, int to, boolean last) {
    int at = from;
    do {
      int count = Math.min(to - at, MOST_STORED);
      bits.write(last && at + count == to ? 1 : 0, 3);
      bits.align();
      bits.write(count, 16);
      bits.write(count ^ MOST_STORED, 16);
      for (int i = 0; i < count; i++) {
        bits.write(data[at++] & 0xff, 8);
      }
    } while (at < to);
  }
}
