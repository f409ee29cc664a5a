package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.CallTarget;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps an engine's JIT off until the run has earned it. While a program meets new code, most of
 * what grows warm is never used again, and compiling it would double a short job's time. The hold
 * ends when the program is busy with functions that it has run before. A hot loop is compiled
 * regardless.
 */
final class CompilerHold {
  /** The calls that a function must have had, in Truffle's data on an engine. */
  private static final String THRESHOLD = "callThresholdInInterpreter";

  private static final long LOOK_NANOS = 60_000_000;
  private static final int MOST_LOOKS = 150;
  private static final int SETTLED_LOOKS = 3;
  private static final int FEW_FUNCTIONS = 2;

  private final Class<?> callTarget =
      PrivateFields.classNamed("com.oracle.truffle.runtime.OptimizedCallTarget");
  private final Thread program = Thread.currentThread();
  private final Object engine;
  private final Object usual;
  private final CallTarget any;

  private CompilerHold(CallTarget anyOfTheEngine) {
    any = anyOfTheEngine;
    engine = PrivateFields.get(callTarget, "engine", anyOfTheEngine);
    usual = PrivateFields.get(engine.getClass(), THRESHOLD, engine);
    PrivateFields.set(engine.getClass(), THRESHOLD, engine, Integer.MAX_VALUE);
  }

  /** Call it on the thread of the engine's first agent. */
  static void begin(CallTarget anyOfTheEngine) {
    if (CompilerStart.isInBackground()) {
      Thread watcher = new Thread(new CompilerHold(anyOfTheEngine)::endWhenEarned, "gyre-jit");
      watcher.setDaemon(true);
      watcher.start();
    }
  }

  private void endWhenEarned() {
    AtomicLong functions = (AtomicLong) PrivateFields.getStatic(callTarget, "ID_COUNTER");
    int settled = 0;
    for (int look = 0; look < MOST_LOOKS && settled < SETTLED_LOOKS && program.isAlive(); look++) {
      long before = functions.get();
      LockSupport.parkNanos(LOOK_NANOS);
      if (functions.get() - before > FEW_FUNCTIONS) {
        settled = 0;
      } else if (isRunningCode()) {
        settled++;
      }
    }
    PrivateFields.set(engine.getClass(), THRESHOLD, engine, usual);
    if (program.isAlive()) {
      CompilerOrder.install(any);
    }
  }

  /** A thread that waits is in a native method. A large file makes no function while it is read. */
  private boolean isRunningCode() {
    StackTraceElement[] stack = program.getStackTrace();
    return stack.length > 0
        && !stack[0].isNativeMethod()
        && Arrays.stream(stack).noneMatch(frame -> frame.getClassName().contains(".parser."));
  }
}
