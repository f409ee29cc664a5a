package dev.gyre.node.engine.realm;

import com.oracle.truffle.js.runtime.JSRealm;
import dev.gyre.node.engine.shortcuts.PromiseQueue;
import dev.gyre.node.engine.wording.FreshErrors;
import org.jspecify.annotations.Nullable;

/**
 * What code that all realms share finds through the realm that it is running in.
 *
 * @param jobs null if the realm's promise jobs go to the loop
 */
record Surroundings(Agent agent, Realm realm, @Nullable OwnJobs jobs)
    implements PromiseQueue, FreshErrors.Listener {
  static Surroundings of(JSRealm realm) {
    return (Surroundings) realm.getEmbedderData();
  }

  @Override
  public void errorMade() {
    agent.promises().errorMade();
  }

  @Override
  public void add(Runnable job) {
    if (jobs == null) {
      agent.loop.queueMicrotask(job);
    } else {
      jobs.add(job);
    }
  }
}
