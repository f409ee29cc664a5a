package dev.gyre.node.engine.realm;

import com.oracle.truffle.js.runtime.JSAgent;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.Symbol;
import com.oracle.truffle.js.runtime.objects.AsyncContext;
import com.oracle.truffle.js.runtime.objects.Undefined;

/**
 * One JavaScript value that the engine carries through promises, and {@link Callback} elsewhere.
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

  public Object get() {
    return agent.getAsyncContextMapping().getOrDefault(key, Undefined.instance);
  }

  public void set(Object value) {
    agent.asyncContextSwap(AsyncContext.empty().withMapping(key, value));
  }
}
