package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.ThreadLocalAction;
import com.oracle.truffle.api.TruffleSafepoint;
import com.oracle.truffle.js.lang.JavaScriptLanguage;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.Symbol;
import com.oracle.truffle.js.runtime.builtins.JSObjectFactory;
import com.oracle.truffle.js.runtime.objects.AsyncContext;
import com.oracle.truffle.js.runtime.objects.JSObject;
import dev.gyre.loop.EventLoop;
import dev.gyre.node.engine.data.Shapes;
import dev.gyre.node.engine.shortcuts.Shortcuts;
import dev.gyre.node.engine.suspension.Mends;
import dev.gyre.node.engine.wording.FreshErrors;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.graalvm.polyglot.Context;
import org.jspecify.annotations.Nullable;

/**
 * A thread that runs JavaScript: its loop, its promise jobs and its realms. A program has one, and
 * so has each worker. Only the thread that opened it may use it, but for {@link #interrupt} and
 * {@link #terminate}, and that thread may open no other until it is closed.
 */
public final class Agent implements AutoCloseable {
  /** How an agent passes the time in {@code Atomics.wait}. */
  public interface Sleeper {
    /**
     * Returns once {@code notified} is done or the time has passed. It is called anew, with the
     * time that is left, after the thread was interrupted for an {@link Agent#interrupt}.
     *
     * @param nanos {@link Long#MAX_VALUE} for no limit
     */
    void sleep(CompletableFuture<?> notified, long nanos) throws InterruptedException;
  }

  final EventLoop loop;
  final SharedCode shared;
  boolean heedsOffsets;

  private final Thread thread = Thread.currentThread();
  private final Set<Realm> realms = Collections.newSetFromMap(new WeakHashMap<>());
  private final Context context;
  private final JSRealm first;
  private final Promises promises;
  private final Realm realm;
  private final boolean zoneWasNamed;
  private @Nullable Shapes shapes;
  private @Nullable String zone;
  private @Nullable Sleeper sleeper;
  private boolean isEnding;
  private volatile boolean isClosed;

  /** Opens an agent whose locale and time zone are the ones that {@code env} names. */
  public Agent(Engine engine, EventLoop loop, Map<String, String> env) {
    Engine chosen = engine.forNextAgent();
    this.loop = loop;
    shared = chosen.shared;
    context = chosen.newContext(Locales.of(env));
    context.initialize(JavaScriptLanguage.ID);
    context.enter();
    first = JavaScriptLanguage.getCurrentJSRealm();
    JSContext code = first.getContext();
    chosen.welcome(code);
    // A debugger cannot step through the shortcuts.
    if (Mends.areWantedBy(code)) {
      Mends nodes = chosen.isInspected ? new Mends() : new Shortcuts(code, chosen.bigIntBits);
      PrivateFields.set(JSContext.class, "nodeFactory", code, nodes);
    }
    FreshErrors.install(
        code, (JSObjectFactory[]) PrivateFields.get(JSContext.class, "errorObjectFactories", code));
    zone = env.get("TZ");
    zoneWasNamed = zone != null;
    promises = new Promises(first, loop);
    realm = adopt(first, null);
  }

  static Agent of(JSRealm realm) {
    return Surroundings.of(realm).agent();
  }

  /** Returns the realm that the agent began with, which has Node's globals. */
  public Realm realm() {
    return realm;
  }

  Shapes shapes() {
    if (shapes == null) {
      shapes = new Shapes();
    }
    return shapes;
  }

  /** Returns the promise queue's link to the loop. */
  public Promises promises() {
    return promises;
  }

  /**
   * Makes a realm that has the standard's globals alone. It lives as long as anything of it does.
   *
   * @param hasOwnJobs whether its promise jobs wait for {@link Realm#runOwnJobs}, and not the loop
   */
  public Realm newRealm(boolean hasOwnJobs) {
    JSRealm js = first.createChildRealm();
    // One seed then decides the random numbers of all.
    PrivateFields.set(JSRealm.class, "random", js, first.getRandom());
    JSObject.delete(js.getGlobalObject(), Symbol.SYMBOL_TO_STRING_TAG);
    promises.sortsByRealm |= hasOwnJobs;
    return adopt(js, hasOwnJobs ? new OwnJobs() : null);
  }

  /** Returns how many realms have not been collected. */
  public int realmCount() {
    return realms.size();
  }

  /** Stacks are spared the cost until a script has offsets. */
  void heedOffsets() {
    if (!heedsOffsets) {
      heedsOffsets = true;
      realms.forEach(each -> Offsets.install(each.js()));
    }
  }

  private Realm adopt(JSRealm js, @Nullable OwnJobs jobs) {
    Realm adopted = new Realm(this, js);
    js.setEmbedderData(new Surroundings(this, adopted, jobs));
    adopted.install();
    if (zone != null) {
      LocalZone.set(js, zone);
    }
    if (heedsOffsets) {
      Offsets.install(js);
    }
    realms.add(adopted);
    return adopted;
  }

  /** Moves local time to a value of {@code TZ}, or to what it is without one. */
  void setZone(@Nullable String variable) {
    zone = variable == null && zoneWasNamed ? LocalZone.MACHINE : variable;
    realms.forEach(each -> LocalZone.set(each.js(), zone));
  }

  /** Returns what puts the async context back as it is now, for after JavaScript was cut off. */
  public Runnable saveAsyncContext() {
    AsyncContext saved = first.getAgent().getAsyncContextMapping();
    return () -> first.getAgent().asyncContextSwap(saved);
  }

  /** Has {@code Atomics.wait} use {@code other} in place of the machine's clock. */
  public void sleepWith(Sleeper other) {
    sleeper = other;
  }

  void sleep(CompletableFuture<?> notified, long nanos) throws InterruptedException {
    if (sleeper != null) {
      sleeper.sleep(notified, nanos);
      return;
    }
    try {
      notified.get(nanos, TimeUnit.NANOSECONDS);
    } catch (ExecutionException | TimeoutException over) {
      // The caller looks at which it was.
    }
  }

  /**
   * Runs {@code action} on the agent's thread, inside the JavaScript that is running or waiting in
   * {@code Atomics.wait}, or else inside the next to run. What it throws unwinds that JavaScript,
   * past every catch and finally. Any thread may call this, and it does nothing once closed.
   */
  public void interrupt(Runnable action) {
    interrupt(
        new ThreadLocalAction(true, false) {
          @Override
          protected void perform(Access access) {
            if (!isClosed) {
              action.run();
            }
          }
        });
  }

  /**
   * Ends a regular expression that is being matched, which would keep an {@link #interrupt} out.
   * JavaScript cannot catch what it throws: see {@link Steering#endsAMatch}. Any thread may call
   * this.
   */
  public void endMatch() {
    if (Steering.isMatching(thread)) {
      thread.interrupt();
      // The match may have been about to end by itself.
      interrupt(Thread::interrupted);
    }
  }

  /** Lets an {@link #interrupt} into Java code that may never return. Call it in each round. */
  public static void heedInterrupts() {
    TruffleSafepoint.poll(null);
  }

  synchronized void interrupt(ThreadLocalAction action) {
    if (!isClosed) {
      var unused = first.getEnv().submitThreadLocal(new Thread[] {thread}, action);
    }
  }

  /**
   * Has the agent's thread throw {@code reason}, once, whether it is in JavaScript or its loop is
   * idle. A call into Java that blocks ends first. Any thread may call this.
   */
  public void terminate(RuntimeException reason) {
    Runnable end =
        () -> {
          if (!isEnding) {
            isEnding = true;
            throw reason;
          }
        };
    interrupt(end);
    endMatch();
    post(end);
  }

  /** Runs {@code callback} in a poll phase, unless the loop has ended. Any thread may call this. */
  void post(Runnable callback) {
    try {
      loop.execute(callback);
    } catch (RejectedExecutionException ended) {
      // Nothing is left that could hear of it.
    }
  }

  boolean isClosed() {
    return isClosed;
  }

  @Override
  public void close() {
    synchronized (this) {
      isClosed = true;
    }
    context.leave();
    context.close();
  }
}
