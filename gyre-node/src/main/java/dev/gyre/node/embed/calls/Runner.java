package dev.gyre.node.embed.calls;

import dev.gyre.loop.Load;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** One runtime, in this JVM or a child. Any thread may use it, and only two methods wait. */
public interface Runner {
  /** Sees to it that the call ends or is given back, whatever becomes of the runtime. */
  void submit(Call<?> call);

  /** Has a call given back, unless it has started. */
  void recall(Call<?> call);

  /** Takes no more calls of modules, and stops when the others have ended. */
  void retire(String reason);

  /** Fails every call, and stops wherever it is. */
  void stop(String reason);

  /** Completes when it takes no more calls of modules. */
  CompletableFuture<?> retired();

  /** Gives the exit code once it has let go of everything. */
  CompletableFuture<Integer> ended();

  /** Returns whether answers could not come while this thread waited. */
  boolean isLoopThread();

  /** Waits a moment for a child. */
  Load load();

  int outstandingCalls();

  boolean hasJit();

  /** Waits five seconds at most for the end. */
  default void awaitEnd() {
    if (!isLoopThread()) {
      ended().copy().completeOnTimeout(0, 5, TimeUnit.SECONDS).join();
    }
  }
}
