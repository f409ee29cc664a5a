package dev.gyre.node.engine.realm;

import static dev.gyre.node.engine.realm.PrivateFields.classNamed;

import com.oracle.truffle.api.RootCallTarget;
import com.oracle.truffle.api.nodes.DirectCallNode;
import com.oracle.truffle.api.nodes.Node;
import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A function in the queue of Truffle's compiler, and how often it is being called. */
final class Compilation {
  static final Class<?> TARGET = classNamed("com.oracle.truffle.runtime.OptimizedCallTarget");

  private static final Class<?> TASK = classNamed("com.oracle.truffle.runtime.CompilationTask");
  private static final Field TASK_OF_ENTRY =
      PrivateFields.field(classNamed(TASK.getName() + "$ExecutorServiceWrapper"), "compileTask");
  private static final Field CALLS_AT_SITE =
      PrivateFields.field(
          classNamed("com.oracle.truffle.runtime.OptimizedDirectCallNode"), "callCount");
  private static final Field CALLS = PrivateFields.field(TARGET, "callCount");
  private static final Field CALLS_AND_LOOPS = PrivateFields.field(TARGET, "callAndLoopCount");
  private static final Method IS_LAST_TIER = PrivateFields.method(TASK, "isLastTier");
  private static final Method CANCEL =
      PrivateFields.method(TARGET, "cancelCompilation", CharSequence.class);

  private static final long LEAST_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  /** A call from long ago counts as if it came once in this many seconds. */
  private static final double LONG_AGO = 1000;

  final RootCallTarget function;

  /** Whether it is for the second tier, which inlines. The first only leaves the interpreter. */
  final boolean inlines;

  private final Object task;
  private int counted;
  private long countedAt;
  private double rate;
  private boolean mayBeInlined;
  private @Nullable List<DirectCallNode> sites;

  private Compilation(Object task, RootCallTarget function) {
    this.task = task;
    this.function = function;
    inlines = (Boolean) PrivateFields.call(IS_LAST_TIER, task);
    counted = (Integer) PrivateFields.get(TASK, "lastCount", task);
    countedAt = (Long) PrivateFields.get(TASK, "lastTime", task);
  }

  /** Returns null if the function has been collected. */
  static @Nullable Compilation of(Object entry) {
    Object task = PrivateFields.get(TASK_OF_ENTRY, entry);
    Object function = ((Reference<?>) PrivateFields.get(TASK, "targetRef", task)).get();
    return function == null ? null : new Compilation(task, (RootCallTarget) function);
  }

  /** Returns false if it has left the queue, since only code that inlined it was calling it. */
  boolean measure(long now) {
    if (now - countedAt >= LEAST_NANOS) {
      int count = (Integer) PrivateFields.get(CALLS_AND_LOOPS, function);
      double latest = (count - counted) * 1e9 / (now - countedAt);
      rate = rate == 0 ? latest : (rate + latest) / 2;
      counted = count;
      countedAt = now;
      if (mayBeInlined && rate == 0) {
        // A call that comes after all puts it back.
        PrivateFields.call(CANCEL, function, "It is inlined.");
        return false;
      }
    }
    return true;
  }

  /** Forgets the calls so far, which may all have come from code that now inlines it. */
  void callerWasCompiled(long now) {
    mayBeInlined = true;
    rate = 0;
    counted = (Integer) PrivateFields.get(CALLS_AND_LOOPS, function);
    countedAt = now;
  }

  boolean isBeingCalled() {
    return rate > 0;
  }

  /** Returns its calls and loops a second. The old ones order the queue of an idle program. */
  double heat() {
    return mayBeInlined ? rate : rate + counted / LONG_AGO;
  }

  int calls() {
    return (Integer) PrivateFields.get(CALLS, function);
  }

  /** Returns the calls that it could inline. */
  List<DirectCallNode> sites() {
    if (sites == null) {
      sites = new ArrayList<>();
      // A long chain of operators is too deep a tree for recursion.
      Deque<Node> nodes = new ArrayDeque<>(List.of(function.getRootNode()));
      while (!nodes.isEmpty()) {
        Node node = nodes.pop();
        node.getChildren().forEach(nodes::push);
        if (node instanceof DirectCallNode site) {
          sites.add(site);
        }
      }
    }
    return sites;
  }

  long callsOf(Compilation callee) {
    long calls = 0;
    for (DirectCallNode site : sites()) {
      if (site.getCurrentCallTarget() == callee.function) {
        calls += (Integer) PrivateFields.get(CALLS_AT_SITE, site);
      }
    }
    return calls;
  }

  /** Truffle takes the heaviest task, and does not weigh one anew that it weighed in the future. */
  void putFirst(long now) {
    PrivateFields.set(TASK, "lastWeight", task, Double.MAX_VALUE);
    PrivateFields.set(TASK, "lastTime", task, now + TimeUnit.DAYS.toNanos(1));
  }
}
