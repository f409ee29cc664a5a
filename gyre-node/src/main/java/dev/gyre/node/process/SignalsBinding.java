package dev.gyre.node.process;

import dev.gyre.node.engine.realm.Callback;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.OldBinding;
import dev.gyre.os.Errno;
import dev.gyre.os.Linux;
import dev.gyre.os.Processes;
import dev.gyre.os.Signals;
import dev.gyre.os.SystemException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Signals. A program that has the JVM to itself hears the system's, and can signal other processes.
 * Any other hears only those that it sends itself.
 */
public final class SignalsBinding implements OldBinding {
  private static final int KILLED_BY_SIGNAL = 128;
  private static final Set<String> HARMLESS =
      Set.of("SIGCHLD", "SIGCONT", "SIGPIPE", "SIGURG", "SIGWINCH", "SIGXFSZ");
  private static final Set<String> STOPPING = Set.of("SIGSTOP", "SIGTSTP", "SIGTTIN", "SIGTTOU");

  /** The processor raises these in code that the JVM has compiled, and the JVM must see them. */
  private static final Set<String> FAULTS = Set.of("SIGILL", "SIGBUS", "SIGFPE", "SIGSEGV");

  private static final Map<String, Integer> POLITE =
      Map.of("SIGINT", Signals.INT, "SIGTERM", Signals.TERM);

  private final Host host;
  private final Map<String, Callback> listeners = new ConcurrentHashMap<>();

  /** What takes away each handler that the system has for this program. */
  private final Map<String, Runnable> handlers = new HashMap<>();

  private volatile boolean wasToldToEnd;
  private boolean guardsTerminal;
  private int endedBy;

  public SignalsBinding(Host host) {
    this.host = host;
    if (host.ownsLinuxProcess()) {
      reclaim();
    }
    host.onClose(() -> handlers.values().forEach(Runnable::run));
  }

  /** Has the signals that the JVM would turn into an exit end the process, as they end Node. */
  public static void reclaim() {
    Signals.reclaim(Signals.HUP, Signals.INT, Signals.QUIT, Signals.TERM);
  }

  @Override
  public void export(Exports exports) {
    exports.action(
        "listen",
        args -> {
          listeners.put(args.string(0), args.callback(2));
          update(args.string(0), args.int32(1));
        });
    exports.action(
        "ignore",
        args -> {
          listeners.remove(args.string(0));
          update(args.string(0), args.int32(1));
        });
    exports.function("send", args -> send(args.int32(0), args.string(1), args.int32(2)));
  }

  /** Has SIGINT and SIGTERM end the process as a crash does, which puts a terminal back. */
  void guardTerminal() {
    guardsTerminal = true;
    POLITE.forEach(this::update);
  }

  /** Returns whether a signal has come that would have ended a program with no listener. */
  boolean wasToldToEnd() {
    return wasToldToEnd;
  }

  /** After a run that ended by a signal to itself, ends the process in the same way. */
  public void passOnFatalSignal() {
    if (endedBy != 0 && Linux.IS_HERE) {
      die(endedBy);
    }
  }

  private void update(String signal, int number) {
    boolean isWanted =
        listeners.containsKey(signal) || (guardsTerminal && POLITE.containsKey(signal));
    if (isWanted && canHear(signal)) {
      handlers.computeIfAbsent(signal, key -> Signals.handle(key, () -> arrived(key, number)));
    } else {
      Optional.ofNullable(handlers.remove(signal)).ifPresent(Runnable::run);
    }
  }

  /** The JVM suspends its threads with SIGUSR2, unless the launcher has given it another. */
  private boolean canHear(String signal) {
    if (!host.ownsProcess() || FAULTS.contains(signal)) {
      return false;
    } else if (!Linux.IS_HERE) {
      return List.of("SIGHUP", "SIGINT", "SIGTERM", "SIGUSR1", "SIGWINCH").contains(signal);
    }
    return !signal.equals("SIGUSR2") || System.getenv("_JAVA_SR_SIGNUM") != null;
  }

  /** A signal that the program can no longer hear has its usual effect. */
  private void arrived(String signal, int number) {
    if (!post(signal) && isFatal(signal)) {
      host.crash();
      if (Linux.IS_HERE) {
        die(number);
      }
      Runtime.getRuntime().halt(KILLED_BY_SIGNAL + number);
    }
  }

  private boolean post(String signal) {
    if (isFatal(signal)) {
      wasToldToEnd = true;
    }
    Callback listener = listeners.get(signal);
    try {
      if (listener != null) {
        host.loop().execute(listener);
      }
      return listener != null;
    } catch (RejectedExecutionException ending) {
      return false;
    }
  }

  private static boolean isFatal(String signal) {
    return !HARMLESS.contains(signal) && !STOPPING.contains(signal);
  }

  private void die(int number) {
    Signals.useDefault(number);
    kill((int) ProcessHandle.current().pid(), number);
  }

  /** Returns the code of a failure, or null. The name of signal 0 is empty. */
  private @Nullable String send(int pid, String signal, int number) {
    if (pid != host.pid()) {
      return host.ownsProcess() ? kill(pid, number) : Errno.EPERM.name();
    } else if (number == 0 || post(signal) || HARMLESS.contains(signal)) {
      return null;
    } else if (STOPPING.contains(signal)) {
      return host.ownsProcess() ? kill(pid, number) : Errno.EPERM.name();
    }
    endedBy = number;
    throw host.binding(ProcessBinding.class)
        .depart(ProcessBinding.Departure.SIGNAL, KILLED_BY_SIGNAL + number);
  }

  private static @Nullable String kill(int pid, int number) {
    try {
      Processes.kill(pid, number);
      return null;
    } catch (SystemException refused) {
      return refused.errno().name();
    }
  }
}
