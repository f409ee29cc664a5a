package dev.gyre.node.crypto;

import dev.gyre.node.budget.Pace;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import org.bouncycastle.crypto.engines.Salsa20Engine;

/** The mixing of scrypt, RFC 7914. Bouncy Castle's own cannot be stopped at a deadline. */
final class Romix {
  private static final int CELL = 16;

  private final int[][] table;
  private final int words;
  private final int[] cell = new int[CELL];
  private final int[] mixed = new int[CELL];

  private Romix(int cost, int blockSize) {
    words = 2 * blockSize * CELL;
    table = new int[cost][];
  }

  /** Mixes each block of 128 times {@code blockSize} bytes in place. */
  static void mixAll(byte[] blocks, int cost, int blockSize) {
    Romix romix = new Romix(cost, blockSize);
    IntBuffer all = ByteBuffer.wrap(blocks).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
    for (int at = 0; at < all.limit(); at += romix.words) {
      int[] block = new int[romix.words];
      all.get(at, block).put(at, romix.mix(block));
    }
  }

  private int[] mix(int[] first) {
    int[] block = first;
    for (int i = 0; i < table.length; i++) {
      table[i] = block;
      block = shuffle(block, new int[words], i);
    }
    int[] spare = new int[words];
    for (int i = 0; i < table.length; i++) {
      int[] earlier = table[block[words - CELL] & (table.length - 1)];
      for (int word = 0; word < words; word++) {
        spare[word] = block[word] ^ earlier[word];
      }
      shuffle(spare, block, i);
    }
    return block;
  }

  /** The even cells go to the first half, and the odd ones to the second. */
  private int[] shuffle(int[] from, int[] to, int round) {
    if (round % 256 == 0) {
      Pace.heed();
    }
    System.arraycopy(from, words - CELL, mixed, 0, CELL);
    for (int i = 0; i < words / CELL; i++) {
      for (int word = 0; word < CELL; word++) {
        cell[word] = mixed[word] ^ from[i * CELL + word];
      }
      Salsa20Engine.salsaCore(8, cell, mixed);
      System.arraycopy(mixed, 0, to, i / 2 * CELL + i % 2 * words / 2, CELL);
    }
    return to;
  }
}
