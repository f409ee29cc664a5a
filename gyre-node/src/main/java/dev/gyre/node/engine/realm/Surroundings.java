package dev.gyre.node.engine.realm;

import com.oracle.truffle.js.runtime.JSRealm;
import dev.gyre.loop.EventLoop;
import dev.gyre.node.engine.shortcuts.PromiseQueue;
import dev.gyre.node.engine.wording.FreshErrors;

/** What code that all realms share finds through the realm that it is running in. */
record Surroundings(SharedCode shared, EventLoop loop, Promises promises)
    implements PromiseQueue, FreshErrors.Listener {
  static Surroundings of(JSRealm realm) {
    return (Surroundings) realm.getEmbedderData();
  }

  @Override
  public void errorMade() {
    promises.errorMade();
  }

  @Override
  public void add(Runnable job) {
    loop.queueMicrotask(job);
  }
}
