package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Collections;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Callbacks posted from any thread, in a chain of arrays. A post fills the first free slot. The
 * loop marks that same slot when it goes to sleep or ends, so one compare-and-set decides whether a
 * post wakes the loop, is found without that, or is refused.
 *
 * <pre>
 * [ TAKEN TAKEN post post ] -&gt; [ post (null, ASLEEP or CLOSED) null null ]
 *               ^ the loop            ^ the next post
 * </pre>
 */
final class Inbox {
  private static final int SLOTS = 1024;
  private static final long GATHER_NANOS = 5_000;
  private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Object[].class);
  private static final Object ASLEEP = new Object();
  private static final Object CLOSED = new Object();
  private static final Object[] TAKEN = Collections.nCopies(SLOTS, new Object()).toArray();

  private static final class Chunk {
    /** No slot before this is free. An older value is true too, so posts may race to set it. */
    int filled;

    final @Nullable Object[] slots = new Object[SLOTS];
    private final AtomicReference<@Nullable Chunk> next = new AtomicReference<>();

    @Nullable Object get(int slot) {
      return SLOT.getVolatile(slots, slot);
    }

    boolean replace(int slot, @Nullable Object content, Object by) {
      return SLOT.compareAndSet(slots, slot, content, by);
    }

    Chunk next() {
      if (next.get() == null) {
        next.compareAndSet(null, new Chunk());
      }
      return requireNonNull(next.get());
    }
  }

  private final Thread loop = Thread.currentThread();
  private Chunk oldest = new Chunk();
  private int taken;

  /** Whether the last turn found a few posts, and the loop has made none of its own since. */
  private boolean isTrickling;

  /** No chunk before this has a free slot. */
  private volatile Chunk newest = oldest;

  /** Returns whether the loop needs waking. Any thread may call this, and no other method. */
  boolean add(Runnable callback) {
    if (Thread.currentThread() == loop) {
      isTrickling = false;
    }
    // The usual case of fill, which is a quarter quicker for not reading the slot first.
    Chunk chunk = newest;
    int slot = chunk.filled;
    if (slot < SLOTS && chunk.replace(slot, null, callback)) {
      chunk.filled = slot + 1;
      return false;
    }
    Object mark = fill(callback);
    if (mark == CLOSED) {
      throw new RejectedExecutionException(
          "The event loop has ended. Hold a Handle to keep it alive for later callbacks.");
    }
    return mark == ASLEEP;
  }

  /** Puts {@code value} in the first free slot unless that is closed, and returns its old mark. */
  private @Nullable Object fill(Object value) {
    Chunk chunk = newest;
    int slot = chunk.filled;
    while (true) {
      if (slot == SLOTS) {
        chunk = chunk.next();
        newest = chunk;
        slot = 0;
      }
      Object content = chunk.get(slot);
      if (content == CLOSED) {
        return CLOSED;
      } else if (isFilled(content)) {
        slot++;
      } else if (chunk.replace(slot, content, value)) {
        chunk.filled = value == CLOSED ? slot : slot + 1;
        return content;
      }
    }
  }

  private static boolean isFilled(@Nullable Object content) {
    return content != null && content != ASLEEP && content != CLOSED;
  }

  /** Returns how many callbacks are waiting. */
  int count() {
    if (isEmpty()) {
      return 0;
    }
    int count = -taken;
    Chunk chunk = oldest;
    for (; isFilled(chunk.get(SLOTS - 1)); chunk = chunk.next()) {
      count += SLOTS;
    }
    int slot = chunk == oldest ? taken : 0;
    while (slot < SLOTS - 1 && isFilled(chunk.get(slot))) {
      slot++;
    }
    return count + slot;
  }

  /** Hands over the oldest {@code count} callbacks. */
  void take(int count, Consumer<Runnable> taker) {
    isTrickling = count > 1 && count < SLOTS;
    for (int left = count; left > 0; ) {
      Chunk chunk = oldest;
      @Nullable Object[] slots = chunk.slots;
      int from = taken;
      int to = Math.min(SLOTS, from + left);
      left -= to - from;
      // Each post reads this object, and would have to fetch it anew after each write to it.
      taken = to % SLOTS;
      if (to == SLOTS) {
        oldest = chunk.next();
      }
      try {
        for (int slot = from; slot < to; slot++) {
          taker.accept((Runnable) requireNonNull(SLOT.getAcquire(slots, slot)));
        }
      } finally {
        System.arraycopy(TAKEN, from, slots, from, to - from);
      }
    }
  }

  boolean isEmpty() {
    return !isFilled(oldest.get(taken));
  }

  /** Returns whether the inbox is empty, in which case the next post will ask for a wake-up. */
  boolean sleepIfEmpty() {
    if (isTrickling) {
      letPostsGather();
    }
    return markIfEmpty(ASLEEP);
  }

  /**
   * Each look at the slots takes their memory from a poster's core, which costs it as much as fifty
   * posts. So a loop that is on another thread's heels drops back, for less than a wake-up takes.
   */
  private static void letPostsGather() {
    long began = System.nanoTime();
    while (System.nanoTime() - began < GATHER_NANOS) {
      Thread.onSpinWait();
    }
  }

  boolean closeIfEmpty() {
    return markIfEmpty(CLOSED);
  }

  private boolean markIfEmpty(Object mark) {
    Object content = oldest.get(taken);
    return !isFilled(content) && oldest.replace(taken, content, mark);
  }

  /** Refuses all later posts, and drops the callbacks that are waiting. */
  void close() {
    fill(CLOSED);
    take(count(), dropped -> {});
  }
}
