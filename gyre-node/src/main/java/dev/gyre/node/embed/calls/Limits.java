package dev.gyre.node.embed.calls;

import dev.gyre.node.budget.Heap;

/**
 * What the scripts of one runtime may use.
 *
 * @param heap in bytes; 0 until it is {@link #settled}
 * @param result the bytes of one value's copy; likewise
 * @param output the bytes that one call may write in a minute
 * @param bigIntBits 0 for no limit
 */
public record Limits(
    long heap, long result, long output, int descriptors, int workers, int bigIntBits) {
  private static final long MB = 1 << 20;

  /** An empty runtime needs a few of these. */
  private static final long SMALLEST_HEAP = 16 * MB;

  /** The longest operation on a BigInt of this many bits takes a few seconds. */
  private static final int BIG_INT_BITS = 1 << 22;

  public static final Limits DEFAULT = new Limits(0, 0, 16 * MB, 1024, 16, 0);

  public Limits withHeap(long bytes) {
    return new Limits(atLeast(SMALLEST_HEAP, bytes), result, output, descriptors, workers, 0);
  }

  public Limits withResult(long bytes) {
    return new Limits(heap, atLeast(1024, bytes), output, descriptors, workers, 0);
  }

  public Limits withOutput(long bytes) {
    return new Limits(heap, result, atLeast(1, bytes), descriptors, workers, 0);
  }

  public Limits withDescriptors(int count) {
    return new Limits(heap, result, output, (int) atLeast(1, count), workers, 0);
  }

  public Limits withWorkers(int count) {
    return new Limits(heap, result, output, descriptors, (int) atLeast(1, count), 0);
  }

  /** A limit too large to reach is cut down, so that sums of it cannot overflow. */
  private static long atLeast(long least, long limit) {
    if (limit < least) {
      throw new IllegalArgumentException("This limit must be at least " + least + ": " + limit);
    }
    return Math.min(limit, Long.MAX_VALUE >> 12);
  }

  /** Fills in the defaults. A child can be killed, so it needs no bound on a BigInt. */
  public Limits settled(boolean isIsolated) {
    long share = Math.max(SMALLEST_HEAP, Math.min(1024 * MB, Heap.limit() / 4));
    long ownHeap = heap != 0 ? heap : isIsolated ? 512 * MB : share;
    // A result ends up in the host's heap in either mode.
    long ownResult = result != 0 ? result : Math.min(ownHeap, share) / 4;
    return new Limits(
        ownHeap, ownResult, output, descriptors, workers, isIsolated ? 0 : BIG_INT_BITS);
  }
}
