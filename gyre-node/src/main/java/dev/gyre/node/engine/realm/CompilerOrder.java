package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.nodes.DirectCallNode;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * Chooses what Graal compiles next. Truffle takes the function that has been called most, so its
 * second tier compiles a callee, then the callee inside its caller, and so on up: one tree, many
 * times over. This starts at the top of the hottest tree, and drops what that has inlined.
 */
final class CompilerOrder implements InvocationHandler {
  /** Leaving the interpreter gains this much more from a call than the second tier does. */
  private static final double FIRST_TIER_GAIN = 100;

  /** A caller goes first if it makes at least this part of a function's calls. */
  private static final double SHARE = 0.2;

  private final BlockingQueue<?> entries;
  private Map<Object, Compilation> waiting = Map.of();
  private @Nullable Compilation last;

  private CompilerOrder(BlockingQueue<?> entries) {
    this.entries = entries;
  }

  /** The queue is one for the whole JVM. */
  static void install(CallTarget any) {
    Object runtime = Truffle.getRuntime();
    Object queue =
        PrivateFields.call(PrivateFields.method(runtime.getClass(), "getCompileQueue"), runtime);
    Method executor =
        PrivateFields.method(
            PrivateFields.classNamed("com.oracle.truffle.runtime.BackgroundCompileQueue"),
            "getExecutorService",
            Compilation.TARGET);
    Object chooser = ((ThreadPoolExecutor) PrivateFields.call(executor, queue, any)).getQueue();
    Object entries = PrivateFields.get(chooser.getClass(), "entries", chooser);
    if (!Proxy.isProxyClass(entries.getClass())) {
      Class<?>[] type = {BlockingQueue.class};
      CompilerOrder order = new CompilerOrder((BlockingQueue<?>) entries);
      PrivateFields.set(
          chooser.getClass(), "entries", chooser, Proxy.newProxyInstance(null, type, order));
    }
  }

  /** A compiler thread walks the entries to find its next task. */
  @Override
  public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    if (method.getName().equals("iterator")) {
      choose(System.nanoTime());
    }
    try {
      return method.invoke(entries, arguments);
    } catch (InvocationTargetException thrown) {
      throw thrown.getCause();
    }
  }

  private synchronized void choose(long now) {
    refresh();
    if (last != null && last.inlines) {
      forgetCallsFrom(last, now);
    }
    Compilation hottest = null;
    for (var each = waiting.values().iterator(); each.hasNext(); ) {
      Compilation next = each.next();
      if (!next.measure(now)) {
        each.remove();
      } else if (hottest == null || gainOf(next) > gainOf(hottest)) {
        hottest = next;
      }
    }
    last = hottest != null && hottest.inlines ? topOf(hottest) : hottest;
    if (last != null) {
      last.putFirst(now);
    }
  }

  private static double gainOf(Compilation task) {
    return task.heat() * (task.inlines ? 1 : FIRST_TIER_GAIN);
  }

  private void refresh() {
    Map<Object, Compilation> known = waiting;
    waiting = new HashMap<>(known.size());
    for (Object entry : entries) {
      if (!((Future<?>) entry).isCancelled()) {
        Compilation task = known.containsKey(entry) ? known.get(entry) : Compilation.of(entry);
        if (task != null) {
          waiting.put(entry, task);
        }
      }
    }
  }

  private void forgetCallsFrom(Compilation top, long now) {
    Map<Object, Compilation> others = new HashMap<>();
    for (Compilation task : waiting.values()) {
      if (task.inlines) {
        others.put(task.function, task);
      }
    }
    Deque<Compilation> callers = new ArrayDeque<>(List.of(top));
    while (!callers.isEmpty()) {
      for (DirectCallNode site : callers.pop().sites()) {
        Compilation callee = others.remove(site.getCurrentCallTarget());
        if (callee != null) {
          callee.callerWasCompiled(now);
          callers.push(callee);
        }
      }
    }
  }

  private Compilation topOf(Compilation task) {
    Set<Compilation> above = new HashSet<>(waiting.values());
    Compilation top = task;
    for (Compilation next = task; next != null; next = mainCallerOf(top, above)) {
      top = next;
      above.remove(top);
    }
    return top;
  }

  private static @Nullable Compilation mainCallerOf(
      Compilation callee, Collection<Compilation> tasks) {
    Compilation main = null;
    long most = (long) (callee.calls() * SHARE);
    for (Compilation task : tasks) {
      if (task.inlines && task.isBeingCalled()) {
        long calls = task.callsOf(callee);
        if (calls > most) {
          main = task;
          most = calls;
        }
      }
    }
    return main;
  }
}
