package dev.gyre.node.engine.realm;

import com.oracle.truffle.js.runtime.JSAgentWaiterList;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSSharedArrayBuffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The memory of a SharedArrayBuffer, and those who wait on it. Any thread may use it. It takes the
 * place of the engine's list of waiters, which is how each buffer over it finds it.
 */
public final class SharedMemory extends JSAgentWaiterList {
  /** One call of {@code Atomics.wait} or {@code waitAsync}. */
  record Waiter(Agent agent, int offset, CompletableFuture<@Nullable Void> notified) {}

  private final ByteBuffer bytes;
  private final AtomicInteger length;
  private final int maxLength;
  private final Set<Waiter> waiting = new LinkedHashSet<>();

  private SharedMemory(JSArrayBufferObject.Shared buffer) {
    bytes = buffer.getByteBuffer().duplicate().order(ByteOrder.nativeOrder());
    length = buffer.getByteLengthObject();
    maxLength = buffer.getMaxByteLength();
  }

  /** Returns the memory of a SharedArrayBuffer. Call it on the thread of the buffer's agent. */
  public static SharedMemory of(Object sharedArrayBuffer) {
    JSArrayBufferObject.Shared buffer = (JSArrayBufferObject.Shared) sharedArrayBuffer;
    if (!(buffer.getWaiterList() instanceof SharedMemory)) {
      buffer.setWaiterList(new SharedMemory(buffer));
    }
    return (SharedMemory) buffer.getWaiterList();
  }

  /** Returns a new SharedArrayBuffer over this memory. Call it on the thread of {@code realm}. */
  public Object toBuffer(Realm realm) {
    JSArrayBufferObject buffer =
        JSSharedArrayBuffer.createSharedArrayBuffer(
            realm.js().getContext(), realm.js(), bytes, length, maxLength);
    JSSharedArrayBuffer.setWaiterList(buffer, this);
    return buffer;
  }

  /** Returns null unless the word at {@code offset} is {@code expected}. */
  synchronized @Nullable Waiter enlist(Agent agent, int offset, boolean isWide, long expected) {
    if ((isWide ? bytes.getLong(offset) : bytes.getInt(offset)) != expected) {
      return null;
    }
    Waiter waiter = new Waiter(agent, offset, new CompletableFuture<>());
    waiting.add(waiter);
    return waiter;
  }

  /** Returns false if it has been notified. */
  synchronized boolean withdraw(Waiter waiter) {
    return waiting.remove(waiter);
  }

  /** Wakes those who have waited longest, and returns how many. */
  int wake(int offset, double most) {
    List<Waiter> woken = new ArrayList<>();
    synchronized (this) {
      for (Iterator<Waiter> each = waiting.iterator(); each.hasNext() && woken.size() < most; ) {
        Waiter waiter = each.next();
        if (waiter.agent.isClosed()) {
          each.remove();
        } else if (waiter.offset == offset) {
          each.remove();
          woken.add(waiter);
        }
      }
    }
    woken.forEach(waiter -> waiter.notified.complete(null));
    return woken.size();
  }
}
