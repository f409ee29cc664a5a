package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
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
  private static final Object TAKEN = new Object();
  private static final Object ASLEEP = new Object();
  private static final Object CLOSED = new Object();

  private static final class Chunk {
    /**
     * No slot before this is free. Posts share it unsynchronised, as an older value is true too.
     */
    int filled;

    final AtomicReferenceArray<@Nullable Object> slots = new AtomicReferenceArray<>(SLOTS);
    private final AtomicReference<@Nullable Chunk> next = new AtomicReference<>();

    Chunk next() {
      if (next.get() == null) {
        next.compareAndSet(null, new Chunk());
      }
      return requireNonNull(next.get());
    }
  }

  private Chunk oldest = new Chunk();
  private int taken;

  /** No chunk before this has a free slot. */
  private volatile Chunk newest = oldest;

  /** Returns whether the loop needs waking. Any thread may call this, and no other method. */
  boolean add(Runnable callback) {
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
      Object mark = chunk.slots.compareAndExchange(slot, null, value);
      if (mark == null || (mark == ASLEEP && chunk.slots.compareAndSet(slot, ASLEEP, value))) {
        chunk.filled = value == CLOSED ? slot : slot + 1;
        return mark;
      } else if (mark == CLOSED) {
        return mark;
      } else if (mark != ASLEEP) {
        slot++;
      }
    }
  }

  /** Counts the callbacks that are waiting, one by one. */
  int count() {
    Chunk chunk = oldest;
    AtomicReferenceArray<@Nullable Object> slots = chunk.slots;
    int count = 0;
    for (int slot = taken; isCallback(slots.get(slot)); count++) {
      if (++slot == SLOTS) {
        chunk = chunk.next();
        slots = chunk.slots;
        slot = 0;
      }
    }
    return count;
  }

  /** Hands over the oldest {@code count} callbacks. If {@code taker} throws, the rest are lost. */
  void take(int count, Consumer<Runnable> taker) {
    for (int left = count; left > 0; ) {
      AtomicReferenceArray<@Nullable Object> slots = oldest.slots;
      int from = taken;
      int to = Math.min(SLOTS, from + left);
      left -= to - from;
      // Each post reads this object, and would have to fetch it anew after each write to it.
      taken = to % SLOTS;
      if (to == SLOTS) {
        oldest = oldest.next();
      }
      for (int slot = from; slot < to; slot++) {
        Runnable callback = (Runnable) requireNonNull(slots.getPlain(slot));
        slots.setPlain(slot, TAKEN);
        taker.accept(callback);
      }
    }
  }

  boolean isEmpty() {
    return !isCallback(oldest.slots.get(taken));
  }

  private static boolean isCallback(@Nullable Object content) {
    return content != null && content != ASLEEP && content != CLOSED;
  }

  /** Returns whether the inbox is empty, in which case the next post will ask for a wake-up. */
  boolean sleepIfEmpty() {
    return markIfEmpty(ASLEEP);
  }

  boolean closeIfEmpty() {
    return markIfEmpty(CLOSED);
  }

  private boolean markIfEmpty(Object mark) {
    Object content = oldest.slots.get(taken);
    return !isCallback(content) && oldest.slots.compareAndSet(taken, content, mark);
  }

  /** Refuses all later posts, and drops the callbacks that are waiting. */
  void close() {
    fill(CLOSED);
    take(count(), dropped -> {});
  }
}
