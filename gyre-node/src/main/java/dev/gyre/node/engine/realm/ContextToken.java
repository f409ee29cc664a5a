package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSMap;
import com.oracle.truffle.js.runtime.builtins.JSMapObject;
import org.jspecify.annotations.Nullable;

/**
 * A Java object among the stores of AsyncLocalStorage. It goes wherever they go, and no script can
 * see or remove it.
 */
public final class ContextToken<T> {
  private final JSRealm realm;
  private final AsyncSlot slot;
  private final Class<T> type;
  private final TruffleString key;

  public ContextToken(Realm realm, AsyncSlot slot, Class<T> type) {
    this.realm = realm.js();
    this.slot = slot;
    this.type = type;
    this.key = Strings.fromJavaString(type.getName());
  }

  /** Returns a context that has this object and no store. */
  public Object contextOf(T value) {
    JSMapObject stores = JSMap.create(realm.getContext(), realm);
    stores.getMap().put(key, Values.toJs(realm, value));
    return stores;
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
    return slot.get() instanceof JSMapObject stores
            && stores.getMap().get(key) instanceof Values.Token token
        ? type.cast(token.value())
        : null;
  }
}
