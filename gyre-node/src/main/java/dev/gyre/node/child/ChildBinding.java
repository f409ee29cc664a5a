package dev.gyre.node.child;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.loop.Handle;
import dev.gyre.net.Connection;
import dev.gyre.node.budget.Stop;
import dev.gyre.node.engine.realm.JsError;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.Refusal;
import dev.gyre.node.machine.child.Child;
import dev.gyre.node.machine.child.Children;
import dev.gyre.node.machine.child.Command;
import dev.gyre.node.machine.child.Outcome;
import dev.gyre.node.machine.child.Passage;
import dev.gyre.node.machine.stream.Streams;
import dev.gyre.node.process.OutputBinding;
import dev.gyre.os.Ending;
import dev.gyre.os.SystemException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** Child processes. A failure to start one is returned as its code, for JavaScript to word. */
@Binding("child")
final class ChildBinding {
  /** Hears of a child's end, in a poll phase. The signal is 0 if none ended it. */
  @FunctionalInterface
  interface OnExit {
    void exited(int code, int signal);
  }

  /** A child or a failure, and the pipes by the child's descriptors, if it came to those. */
  record Started(
      @Nullable Running child,
      int pid,
      @Nullable String failure,
      List<@Nullable Connection> pipes,
      @Nullable Passage passage) {}

  /** An outcome, or why the child did not start. */
  record Ran(@Nullable Outcome outcome, @Nullable String failure) {}

  private final Host host;
  private final Streams streams;
  private final Children children;
  private final CompletableFuture<Stop.Reason> verdict;

  ChildBinding(Host host) {
    this.host = host;
    streams = host.binding(OutputBinding.class).streams();
    children = new Children(host.machine(), host.program(), host.storage(), streams);
    verdict = host.supervisor().verdict().toCompletableFuture();
    host.onClose(children::close);
  }

  @Js
  Started spawn(Command command, OnExit listener) throws IOException {
    children.checkRight(command);
    try {
      return startOutside(command, listener);
    } catch (SystemException refused) {
      return new Started(null, 0, refused.errno().name(), List.of(), null);
    }
  }

  private Started startOutside(Command command, OnExit listener) throws IOException {
    checkOutside(command);
    Children.Start start = children.start(command);
    Child child = start.child();
    if (child == null) {
      return new Started(null, 0, start.failure(), start.pipes(), null);
    }
    Handle handle = host.loop().openHandle("process");
    Runnable forget = host.machine().process().acknowledge(child.pid(), child::signal);
    var unused =
        child
            .ending()
            .thenAccept(
                (Ending how) -> {
                  forget.run();
                  // As in Node, what the child wrote comes before the news of its end.
                  start.outputs().forEach(pipe -> post(() -> drain(pipe)));
                  post(
                      () -> {
                        handle.close();
                        listener.exited(how.code(), how.signal());
                      });
                });
    Running running = new Running(child::signal, handle, () -> {});
    return new Started(running, child.pid(), null, start.pipes(), start.channel());
  }

  /** The second read finds the end, if there is one. */
  private static void drain(Connection pipe) {
    pipe.readNow();
    pipe.readNow();
  }

  private void post(Runnable callback) {
    try {
      host.loop().execute(callback);
    } catch (RejectedExecutionException ended) {
      // The program did not wait for this child.
    }
  }

  @Js
  Ran run(Command command, Command.Limits limits) throws IOException {
    children.checkRight(command);
    try {
      checkOutside(command);
      return new Ran(children.run(command, limits, this::checkNotStopped), null);
    } catch (SystemException refused) {
      return new Ran(null, refused.errno().name());
    }
  }

  private void checkNotStopped() {
    if (verdict.isDone()) {
      throw host.supervisor().stopNow(verdict.join());
    }
  }

  private void checkOutside(Command command) {
    if (!Children.areSupported()) {
      throw unsupported("Gyre can start other programs only on Linux, on x86-64 or Arm");
    } else if (children.staysInside(command) || !host.storage().isReal()) {
      throw unsupported("Gyre cannot start " + command.file() + " here");
    }
  }

  static JsError unsupported(String message) {
    return new JsError(JsError.Type.ERROR, message).with("code", "ERR_GYRE_UNSUPPORTED");
  }

  /** Returns the code of a failure, or null. */
  @Js
  static @Nullable String signal(Running child, int number) {
    return Refusal.of(() -> child.target.signal(number));
  }

  @Js
  static void setRef(Running child, boolean ref) {
    if (ref) {
      child.handle.ref();
    } else {
      child.handle.unref();
    }
  }

  @Js
  static void closed(Running child) {
    child.onClosed.run();
  }
}
