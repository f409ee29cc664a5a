package dev.gyre.node.engine.realm;

import com.oracle.truffle.js.runtime.JSAgent;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.Symbol;
import com.oracle.truffle.js.runtime.objects.AsyncContext;
import com.oracle.truffle.js.runtime.objects.Undefined;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Stores}, which the engine carries through promises, and {@link Callback} elsewhere.
 */
public final class AsyncSlot {
  private final Symbol key = Symbol.create(Strings.EMPTY_STRING);
  private final JSAgent agent;
  private final Realm realm;

  public AsyncSlot(Realm realm) {
    this.realm = realm;
    this.agent = realm.js().getAgent();
  }

  /** Sets the function that {@link Arguments#completion} asks. Undefined is none. */
  public void wrapJobs(Object wrapper) {
    realm.jobWrapper = wrapper == Undefined.instance ? null : wrapper;
  }

  /** Returns the whole context, which JavaScript can only hand back. */
  public Object get() {
    return storesIn(agent.getAsyncContextMapping());
  }

  Stores storesIn(AsyncContext context) {
    return (Stores) context.getOrDefault(key, Stores.NONE);
  }

  public void set(Object context) {
    agent.asyncContextSwap(
        context instanceof Stores
            ? AsyncContext.empty().withMapping(key, context)
            : AsyncContext.empty());
  }

  public @Nullable Object storeOf(Object storage) {
    return ((Stores) get()).get(storage);
  }

  public void enter(Object storage, Object store) {
    set(((Stores) get()).with(storage, store));
  }

  public void remove(Object storage) {
    set(((Stores) get()).without(storage));
  }
}
