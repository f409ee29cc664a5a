package dev.gyre.node.embed;

import dev.gyre.loop.Load;
import dev.gyre.node.embed.calls.Runner;
import java.util.concurrent.CompletionStage;

/**
 * One Node program with its own event loop and thread, which lives until it is closed or fails. Any
 * thread may use it.
 */
public final class JsRuntime implements AutoCloseable {
  private final Session session;
  private final Runner runner;

  JsRuntime(Session session, Runner runner) {
    this.session = session;
    this.runner = runner;
  }

  /**
   * Returns a module, named as {@code import} or {@code require} would from the modules' folder.
   */
  public JsModule module(String specifier) {
    return new JsModule(session.subject((call, held) -> runner.submit(call), specifier));
  }

  /** Returns the loop's delay, utilisation and queue depths. */
  public Load load() {
    return runner.load();
  }

  /** Returns how many calls have been made and not yet answered. */
  public int outstandingCalls() {
    return runner.outstandingCalls();
  }

  public boolean isRunning() {
    return !runner.retired().isDone();
  }

  /** As {@link Gyre#hasJit}, for the JVM that this runtime is in. */
  public boolean hasJit() {
    return runner.hasJit();
  }

  /** Returns a stage that gives the exit code once the runtime has let go of everything. */
  public CompletionStage<Integer> exitCode() {
    return runner.ended().minimalCompletionStage();
  }

  /**
   * Stops the runtime wherever it is, fails its outstanding calls, and waits until it has released
   * its loop, sockets and files. It waits five seconds at most for a Java function that blocks.
   */
  @Override
  public void close() {
    runner.stop("it was closed");
    session.close();
    runner.awaitEnd();
  }
}
