package dev.gyre.node.machine;

import dev.gyre.node.host.Stdio;
import dev.gyre.os.Accounts;
import dev.gyre.os.Errno;
import dev.gyre.os.Linux;
import dev.gyre.os.Processes;
import dev.gyre.os.Signals;
import dev.gyre.os.SystemException;
import dev.gyre.os.Terminals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The process that a program runs in. Only a program that has it to itself may change it. */
public final class OsProcess {
  public static final int KILLED_BY_SIGNAL = 128;

  private static final List<Integer> STANDARD = List.of(0, 1, 2);

  /** The processor raises these in code that the JVM has compiled, and the JVM must see them. */
  private static final Set<String> FAULTS = Set.of("SIGILL", "SIGBUS", "SIGFPE", "SIGSEGV");

  /** Above any id that Linux gives out. */
  public static final int FIRST_MADE_UP = 5_000_000;

  /** A child of the program's. */
  public interface Target {
    void signal(int number) throws SystemException;
  }

  private final boolean isOwn;
  private final List<Integer> descriptors;
  private final @Nullable OsProcess origin;
  private final Map<Integer, Target> children = new ConcurrentHashMap<>();
  private final AtomicInteger nextMadeUp = new AtomicInteger(FIRST_MADE_UP);

  /** A made-up id, or 0 for the JVM's. */
  private long pid;

  private OsProcess(
      boolean isOwn, List<Integer> descriptors, long pid, @Nullable OsProcess origin) {
    this.isOwn = isOwn;
    this.descriptors = descriptors;
    this.pid = pid;
    this.origin = origin;
  }

  static OsProcess own(List<Integer> descriptors) {
    return new OsProcess(true, Linux.IS_HERE ? descriptors : STANDARD, 0, null);
  }

  static OsProcess shared(long pid) {
    return new OsProcess(false, STANDARD, pid, null);
  }

  OsProcess forChild() {
    return new OsProcess(false, STANDARD, pid, this);
  }

  /** Returns whether this program, or one that led to it, has the process to itself. */
  public boolean isCommand() {
    return origin == null ? isOwn : origin.isCommand();
  }

  /** Returns an id for a child that runs in this JVM. */
  public int makeUpPid() {
    return origin == null ? nextMadeUp.getAndIncrement() : origin.makeUpPid();
  }

  /** Makes this a process apart from the one that it was derived from, before it runs. */
  public void standApart(int madeUp) {
    pid = madeUp;
  }

  /** Returns the id of the program that started this one, if that runs in this JVM too. */
  public OptionalLong innerParent() {
    if (origin == null) {
      return OptionalLong.empty();
    }
    return origin.pid == pid ? origin.innerParent() : OptionalLong.of(origin.pid());
  }

  /** Lets any program signal a child of its own, until the result is run. */
  public Runnable acknowledge(int childPid, Target child) {
    children.put(childPid, child);
    return () -> children.remove(childPid, child);
  }

  public boolean isOwn() {
    return isOwn;
  }

  /** Returns whether the program has the process to itself, and system calls to work it by. */
  public boolean isOwnOnLinux() {
    return isOwn && Linux.IS_HERE;
  }

  List<Integer> descriptors() {
    return descriptors;
  }

  public long pid() {
    return pid != 0 ? pid : ProcessHandle.current().pid();
  }

  private void checkOwn() throws SystemException {
    if (!isOwnOnLinux()) {
      throw (isOwn ? Errno.ENOSYS : Errno.EPERM).failure();
    }
  }

  /** Has the signals that the JVM would turn into an exit end the process, as they end Node. */
  public void reclaimSignals() {
    if (isOwnOnLinux()) {
      Signals.reclaim(Signals.HUP, Signals.INT, Signals.QUIT, Signals.TERM);
    }
  }

  /** Has a signal run {@code listener} on some thread, if it can, and returns what ends that. */
  public Runnable hear(String signal, Runnable listener) {
    return canHear(signal) ? Signals.handle(signal, listener) : () -> {};
  }

  /** The JVM suspends its threads with SIGUSR2, unless the launcher has given it another. */
  private boolean canHear(String signal) {
    if (!isOwn || FAULTS.contains(signal)) {
      return false;
    } else if (!Linux.IS_HERE) {
      return List.of("SIGHUP", "SIGINT", "SIGTERM", "SIGUSR1", "SIGWINCH").contains(signal);
    }
    return !signal.equals("SIGUSR2") || System.getenv("_JAVA_SR_SIGNUM") != null;
  }

  public void kill(int target, int signal) throws SystemException {
    Target child = children.get(Math.abs(target));
    if (child != null && (target > 0 || -target >= FIRST_MADE_UP)) {
      child.signal(signal);
      return;
    } else if (Math.abs(target) >= FIRST_MADE_UP) {
      throw Errno.ESRCH.failure();
    } else if (child == null && !(Linux.IS_HERE && isCommand())) {
      checkOwn();
    }
    Processes.kill(target, signal);
  }

  /** Ends the process as a signal with no listener does. */
  public void die(int signal) {
    if (!isOwn) {
      throw new IllegalStateException("The process is not the program's to end.");
    }
    try {
      checkOwn();
      Signals.useDefault(signal);
      kill((int) pid(), signal);
    } catch (SystemException notLinux) {
      // The exit code says as much.
    }
    Runtime.getRuntime().halt(KILLED_BY_SIGNAL + signal);
  }

  public void setId(Accounts.Id which, int value) throws SystemException {
    checkOwn();
    Accounts.set(which, value);
  }

  public void setGroups(List<Integer> groups) throws SystemException {
    checkOwn();
    Accounts.setGroups(groups.stream().mapToInt(Integer::intValue).toArray());
  }

  public void joinGroupsOf(String user, int extra) throws SystemException {
    checkOwn();
    Accounts.joinGroupsOf(user, extra);
  }

  /** To Linux a priority is a thread's, and the program's work is spread over the JVM's threads. */
  public void setPriority(int target, int priority) throws IOException {
    checkOwn();
    if (target != 0 && target != pid()) {
      Processes.setPriority(target, priority);
      return;
    }
    try (Stream<Path> threads = Files.list(Path.of("/proc/self/task"))) {
      for (Path thread : threads.toList()) {
        try {
          Processes.setPriority(Integer.parseInt(thread.getFileName().toString()), priority);
        } catch (SystemException refused) {
          if (refused.errno() != Errno.ESRCH) {
            throw refused;
          }
        }
      }
    }
  }

  public Terminals.Size terminalSize(Stdio stdio, int fd) throws SystemException {
    checkTerminal(stdio, fd);
    return Terminals.size(fd);
  }

  /** Returns what puts the terminal back. */
  public Runnable makeRaw(Stdio stdio, int fd) throws SystemException {
    checkTerminal(stdio, fd);
    return Terminals.makeRaw(fd);
  }

  private void checkTerminal(Stdio stdio, int fd) throws SystemException {
    if (!Linux.IS_HERE) {
      throw Errno.ENOSYS.failure();
    } else if (!isOwn && !stdio.isTerminal().test(fd)) {
      throw Errno.ENOTTY.failure();
    }
  }
}
