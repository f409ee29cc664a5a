package dev.gyre.node.machine.child;

import dev.gyre.node.machine.OsProcess;
import dev.gyre.os.Errno;
import dev.gyre.os.Processes;
import dev.gyre.os.Signals;
import dev.gyre.os.SystemException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A process of the system's, with a thread that waits to reap it. Any thread may use it. */
public final class Child {
  private static final long STACK_BYTES = 256 << 10;

  /** A process that waits for a broken disk does not even die of SIGKILL. */
  private static final int SECONDS_TO_DIE = 5;

  /** All that can be said where the host ignores SIGCHLD, so that the kernel keeps no status. */
  private static final Ending UNKNOWN = new Ending(0, 0);

  private final int pid;
  private final CompletableFuture<Ending> ending = new CompletableFuture<>();
  private boolean isReaped;
  private volatile int signalAtStart;

  Child(int pid) throws SystemException {
    this.pid = pid;
    Thread reaper = new Thread(null, this::reap, "gyre-child-" + pid, STACK_BYTES, false);
    reaper.setDaemon(true);
    try {
      reaper.start();
    } catch (OutOfMemoryError noThread) {
      signal(Signals.KILL);
      reap();
      throw Errno.EAGAIN.failure();
    }
  }

  private void reap() {
    try {
      int status = Processes.await(pid);
      giveUpId();
      Processes.reap(pid);
      if (signalAtStart != 0 && status == OsProcess.KILLED_BY_SIGNAL + signalAtStart) {
        status = -signalAtStart;
      }
      ending.complete(new Ending(Math.max(status, 0), Math.max(-status, 0)));
    } catch (SystemException noStatus) {
      giveUpId();
      ending.complete(UNKNOWN);
    }
  }

  private synchronized void giveUpId() {
    isReaped = true;
  }

  public int pid() {
    return pid;
  }

  public CompletableFuture<Ending> ending() {
    return ending;
  }

  /** One that has ended takes any signal, as a zombie does. Its id may be another's by now. */
  public synchronized void signal(int number) throws SystemException {
    if (!isReaped) {
      if (number != 0 && signalAtStart == 0 && Relaunch.isStarting(pid)) {
        signalAtStart = number;
      }
      Processes.kill(pid, number);
    }
  }

  /** Kills it and all that it has started, and waits. */
  void destroy() {
    synchronized (this) {
      if (!isReaped) {
        ProcessHandle.of(pid).ifPresent(Child::killTree);
      }
    }
    ending.copy().completeOnTimeout(UNKNOWN, SECONDS_TO_DIE, TimeUnit.SECONDS).join();
  }

  /** The parent goes first, so that it replaces none of its children. */
  private static void killTree(ProcessHandle root) {
    List<ProcessHandle> descendants = root.descendants().toList();
    root.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }
}
