package dev.gyre.node.child;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.steering.Labelled;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.machine.OsProcess;
import dev.gyre.node.machine.child.Ending;
import java.util.List;

/** A child that has started, as its parent's loop sees it. */
final class Running {
  /** The signal is 0 if none ended it. */
  @FunctionalInterface
  interface OnExit {
    void exited(int code, int signal);
  }

  final int pid;
  final OsProcess.Target target;

  /** Keeps the loop alive until the program has heard of its end. */
  final Handle handle;

  /** To be run when its pipes have closed as well. */
  final Runnable onClosed;

  private final EventLoop loop;
  private final OnExit listener;
  private final Runnable forget;

  Running(Host host, int pid, OsProcess.Target target, OnExit listener, Runnable onClosed) {
    this.pid = pid;
    this.target = target;
    this.listener = listener;
    this.onClosed = onClosed;
    loop = host.loop();
    handle = loop.openHandle("process");
    forget = host.machine().process().acknowledge(pid, target);
  }

  /** As in Node, what it wrote comes before the news of its end, and ticks run in between. */
  void end(String name, List<Runnable> drains, Ending how) {
    forget.run();
    drains.forEach(Runnable::run);
    Runnable tell =
        () -> {
          handle.close();
          listener.exited(how.code(), how.signal());
        };
    loop.deferWithinPoll(new Labelled("'exit' event: " + name, tell));
  }
}
