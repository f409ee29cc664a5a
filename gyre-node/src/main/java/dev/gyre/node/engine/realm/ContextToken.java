package dev.gyre.node.engine.realm;

import com.oracle.truffle.js.runtime.objects.AsyncContext;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A Java object among the stores of AsyncLocalStorage. It goes wherever they go, and no script can
 * see or remove it.
 */
public final class ContextToken<T> {
  private final AsyncSlot slot;
  private final Class<T> type;

  public ContextToken(AsyncSlot slot, Class<T> type) {
    this.slot = slot;
    this.type = type;
  }

  /** Returns a context that has this object and no store. */
  public Object contextOf(T value) {
    return Stores.NONE.with(this, value);
  }

  public Object currentContext() {
    return slot.get();
  }

  /** Does the work in a context, and returns the context that the work left in place. */
  public Object runIn(Object context, Runnable work) {
    Object outer = slot.get();
    slot.set(context);
    try {
      work.run();
      return slot.get();
    } finally {
      slot.set(outer);
    }
  }

  /**
   * Returns the object of the code that is running. Another thread may ask this of a loop that
   * stands still, since a context is never changed.
   */
  public @Nullable T current() {
    return type.cast(slot.storeOf(this));
  }

  /** Returns whether a queued tick or promise job is JavaScript that has the current object. */
  public boolean isOfCurrent(Object callback) {
    AsyncContext context = Purposes.contextOf(callback);
    return context != null && Objects.equals(slot.storesIn(context).get(this), current());
  }
}
