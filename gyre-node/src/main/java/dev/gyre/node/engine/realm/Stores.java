package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.interop.TruffleObject;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The value of each AsyncLocalStorage in one async context. It is never changed, only replaced, so
 * that a callback can hold on to the one in which it was scheduled. There are seldom many.
 */
final class Stores implements TruffleObject {
  static final Stores NONE = new Stores(new Object[0]);

  /** Each key, and then its value. */
  private final Object[] pairs;

  private Stores(Object[] pairs) {
    this.pairs = pairs;
  }

  @Nullable Object get(Object key) {
    int at = find(key);
    return at < pairs.length ? pairs[at + 1] : null;
  }

  Stores with(Object key, Object value) {
    int at = find(key);
    Object[] next = Arrays.copyOf(pairs, Math.max(pairs.length, at + 2));
    next[at] = key;
    next[at + 1] = value;
    return new Stores(next);
  }

  Stores without(Object key) {
    int at = find(key);
    if (at == pairs.length) {
      return this;
    }
    Object[] next = Arrays.copyOf(pairs, pairs.length - 2);
    System.arraycopy(pairs, at + 2, next, at, next.length - at);
    return new Stores(next);
  }

  private int find(Object key) {
    int at = 0;
    while (at < pairs.length && pairs[at] != key) {
      at += 2;
    }
    return at;
  }
}
