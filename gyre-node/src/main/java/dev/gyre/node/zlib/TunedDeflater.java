package dev.gyre.node.zlib;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Deflates with the options that the JDK hides: a small window, another amount of memory, and the
 * strategies for runs and for fixed codes. It finds the repeats, and a {@link Block} encodes them.
 */
final class TunedDeflater implements RawDeflater {
  private static final int SHORTEST = 3;
  private static final int LONGEST = 258;

  /** By level, how many earlier places to try for each repeat. */
  private static final int[] TRIES = {0, 4, 8, 16, 24, 32, 128, 256, 1024, 4096};

  private final BitWriter bits = new BitWriter();
  private final Block block;
  private final int window;
  private Tuning tuning;

  /** A window of history up to {@code done}, and then the input that waits, up to {@code end}. */
  private final byte[] data;

  private int done;
  private int end;

  /** By the hash of three bytes, the last place that has them, plus one. */
  private final int[] latest;

  /** By place, the one before it with the same hash, plus one. */
  private final int[] earlier;

  private int indexed;
  private int distance;

  /** The flush that has been made since the last input. A step may ask for it again. */
  private int flushed = NO_FLUSH;

  TunedDeflater(Tuning tuning, byte[] dictionary) {
    this.tuning = tuning;
    window = 1 << tuning.windowBits();
    int symbols = 1 << (tuning.memLevel() + 6);
    block = new Block(symbols);
    data = new byte[window + Math.max(window, 4 * symbols)];
    latest = new int[2 * symbols];
    earlier = new int[data.length];
    done = end = Math.min(dictionary.length, window);
    System.arraycopy(dictionary, dictionary.length - end, data, 0, end);
  }

  @Override
  public boolean deflate(ByteBuffer input, ByteBuffer output, int flush) {
    while (bits.drainTo(output) && flushed != Codec.FINISH) {
      if (input.hasRemaining()) {
        take(input);
      } else if (flush != NO_FLUSH && flush != flushed) {
        flush(flush);
      } else {
        return false;
      }
    }
    return flushed == Codec.FINISH && bits.drainTo(output);
  }

  private void take(ByteBuffer input) {
    if (end == data.length) {
      compress(false);
      keepHistory(window);
    }
    int count = Math.min(input.remaining(), data.length - end);
    input.get(data, end, count);
    end += count;
    flushed = NO_FLUSH;
  }

  private void flush(int mode) {
    flushed = mode;
    compress(mode == Codec.FINISH);
    if (mode == Codec.FINISH) {
      bits.align();
    } else {
      Block.store(bits, data, 0, 0, false);
    }
    if (mode == FULL_FLUSH) {
      keepHistory(0);
    }
  }

  private void keepHistory(int length) {
    System.arraycopy(data, end - length, data, 0, length);
    done = end = length;
    indexed = 0;
    Arrays.fill(latest, 0);
  }

  private void compress(boolean last) {
    if (done == end && !last) {
      return;
    } else if (tuning.level() == 0) {
      Block.store(bits, data, done, end, last);
      done = end;
      return;
    }
    do {
      int start = done;
      while (done < end && !block.isFull()) {
        addSymbol();
      }
      block.write(bits, data, start, done, last && done == end, tuning.strategy() == Tuning.FIXED);
    } while (done < end);
  }

  private void addSymbol() {
    int length = repeatAt(done);
    int back = distance;
    // From level 4, a short repeat gives way to a longer one that starts a byte later.
    boolean patient = tuning.level() >= 4 && length < 32 && tuning.strategy() != Tuning.RLE;
    if (length == 0 || (patient && repeatAt(done + 1) > length)) {
      block.addLiteral(data[done++]);
    } else {
      block.addRepeat(length, back);
      done += length;
    }
  }

  /** Returns the length of the best repeat, or 0, and leaves how far back it is in a field. */
  private int repeatAt(int at) {
    int most = Math.min(LONGEST, end - at);
    if (most < SHORTEST || at == 0 || tuning.strategy() == Tuning.HUFFMAN_ONLY) {
      return 0;
    } else if (tuning.strategy() == Tuning.RLE) {
      distance = 1;
      int run = common(at - 1, at, most);
      return run < SHORTEST ? 0 : run;
    }
    for (; indexed <= at; indexed++) {
      int hash = hashAt(indexed);
      earlier[indexed] = latest[hash];
      latest[hash] = indexed + 1;
    }
    int best = 0;
    int from = earlier[at] - 1;
    int farthest = Math.max(0, at - window);
    for (int tries = TRIES[tuning.level()]; tries > 0 && from >= farthest && best < most; tries--) {
      int length = data[from + best] == data[at + best] ? common(from, at, most) : 0;
      if (length > best) {
        best = length;
        distance = at - from;
      }
      from = earlier[from] - 1;
    }
    int worthwhile = tuning.strategy() == Tuning.FILTERED ? 6 : distance > 4096 ? 4 : SHORTEST;
    return best < worthwhile ? 0 : best;
  }

  private int common(int from, int at, int most) {
    int mismatch = Arrays.mismatch(data, from, from + most, data, at, at + most);
    return mismatch < 0 ? most : mismatch;
  }

  private int hashAt(int at) {
    int three = (data[at] & 0xff) << 16 | (data[at + 1] & 0xff) << 8 | (data[at + 2] & 0xff);
    return ((three * 0x9e3779b1) >>> 16) & (latest.length - 1);
  }

  @Override
  public RawDeflater tuned(Tuning tuning) {
    this.tuning = tuning;
    return this;
  }

  @Override
  public void close() {}
}
