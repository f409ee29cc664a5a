package dev.gyre.node.child;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.loop.steering.Labelled;
import dev.gyre.net.Connection;
import dev.gyre.node.budget.Stop;
import dev.gyre.node.engine.realm.JsError;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.Refusal;
import dev.gyre.node.machine.child.Child;
import dev.gyre.node.machine.child.Children;
import dev.gyre.node.machine.child.Command;
import dev.gyre.node.machine.child.Ending;
import dev.gyre.node.machine.child.Outcome;
import dev.gyre.node.machine.child.Passage;
import dev.gyre.node.machine.stream.Streams;
import dev.gyre.node.permissions.Denied;
import dev.gyre.node.process.SignalsBinding;
import dev.gyre.os.JdkFailures;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** Child processes. A failure to start one is returned as its code, for JavaScript to word. */
@Binding("child")
final class ChildBinding {
  /** A child or a failure, and the pipes by the child's descriptors, if it came to those. */
  record Started(
      @Nullable Running child,
      @Nullable String failure,
      List<@Nullable Connection> pipes,
      @Nullable Passage passage) {}

  /** An outcome, or why the child did not start. */
  record Ran(@Nullable Outcome outcome, @Nullable String failure) {}

  private final Host host;
  private final Children children;
  private final CompletableFuture<Stop.Reason> verdict;

  ChildBinding(Host host) {
    this.host = host;
    Streams streams = host.streams();
    Host main = SignalsBinding.mainThreadOf(host);
    Children.Standard standard = new Children.Standard(main.storage(), main.program().stdio());
    children = new Children(host.machine(), host.program(), host.storage(), streams, standard);
    verdict = host.supervisor().verdict().toCompletableFuture();
    host.onClose(children::close);
  }

  @Js
  Started spawn(Command command, Running.OnExit listener) throws Denied {
    try {
      return children.staysInside(command)
          ? startInside(command, listener)
          : startOutside(command, listener);
    } catch (IOException refused) {
      return new Started(null, codeOf(refused), List.of(), null);
    }
  }

  private Started startOutside(Command command, Running.OnExit listener) throws IOException {
    checkSystem();
    Children.Start start = children.start(command);
    Child child = start.child();
    if (child == null) {
      return new Started(null, start.failure(), start.pipes(), null);
    }
    Running running = new Running(host, child.pid(), child::signal, listener, start.letGo());
    List<Runnable> drains = start.outputs().stream().map(ChildBinding::drainOf).toList();
    var unused = child.ending().thenAccept(how -> report(running, command.name(), drains, how));
    return new Started(running, null, start.pipes(), start.channel());
  }

  /** The second read finds the end, if there is one. */
  private static Runnable drainOf(Connection pipe) {
    return () -> {
      pipe.readNow();
      pipe.readNow();
    };
  }

  private void report(Running running, String name, List<Runnable> drains, Ending how) {
    try {
      host.loop().execute(new Labelled("exit: " + name, () -> running.end(name, drains, how)));
    } catch (RejectedExecutionException ended) {
      // The program did not wait for this child.
    }
  }

  private Started startInside(Command command, Running.OnExit listener) throws IOException {
    InnerChild child = new InnerChild(host, command);
    InnerPipes pipes = new InnerPipes(command, child.name);
    Stdio stdio = InnerStdio.of(host, child.name, command.stdio(), pipes::input, pipes::output);
    CompletableFuture<Running> running = new CompletableFuture<>();
    try {
      child.start(
          stdio, pipes::provideTo, how -> running.join().end(child.name, pipes.hangUp(), how));
    } catch (IOException refused) {
      Started failed = new Started(null, codeOf(refused), pipes.openFor(host), null);
      pipes.hangUp();
      return failed;
    }
    running.complete(new Running(host, child.pid, child::signal, listener, () -> {}));
    return new Started(running.join(), null, pipes.openFor(host), null);
  }

  @Js
  Ran run(Command command, Command.Limits limits) throws Denied {
    try {
      if (children.staysInside(command)) {
        return new Ran(new InnerRun(host, command, limits).complete(), null);
      }
      checkSystem();
      return new Ran(children.run(command, limits, this::checkNotStopped), null);
    } catch (IOException refused) {
      return new Ran(null, codeOf(refused));
    }
  }

  /** Returns only the code of a failure. */
  @Js
  @Nullable String replace(Command command) {
    if (!children.canReplace()) {
      throw unsupported(
          "process.execve needs a process of the program's own, in real time, on Linux");
    }
    return Refusal.of(() -> children.replace(command));
  }

  private void checkNotStopped() {
    if (verdict.isDone()) {
      throw host.supervisor().stopNow(verdict.join());
    }
  }

  private static String codeOf(IOException failure) throws Denied {
    if (failure instanceof Denied denied) {
      throw denied;
    }
    return String.valueOf(JdkFailures.errnoOf(failure));
  }

  private static void checkSystem() {
    if (!Children.areSupported()) {
      throw unsupported("Gyre can start other programs only on Linux, on x86-64 or 64-bit Arm");
    }
  }

  static JsError unsupported(String message) {
    return new JsError(JsError.Type.ERROR, message).with("code", "ERR_GYRE_UNSUPPORTED");
  }

  @Js
  static int pidOf(Running child) {
    return child.pid;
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
