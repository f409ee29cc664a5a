package dev.gyre.node.process;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.node.engine.realm.Callback;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.Refusal;
import dev.gyre.node.machine.OsProcess;
import dev.gyre.os.Signals;
import java.util.HashMap;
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
@Binding("process/signals")
public final class SignalsBinding {
  private static final Set<String> HARMLESS =
      Set.of("SIGCHLD", "SIGCONT", "SIGPIPE", "SIGURG", "SIGWINCH", "SIGXFSZ");
  private static final Set<String> STOPPING = Set.of("SIGSTOP", "SIGTSTP", "SIGTTIN", "SIGTTOU");

  private static final Map<String, Integer> POLITE =
      Map.of("SIGINT", Signals.INT, "SIGTERM", Signals.TERM);

  private final Host host;
  private final OsProcess process;
  private final Map<String, Callback> listeners = new ConcurrentHashMap<>();

  /** What takes away each handler that the system has for this program. */
  private final Map<String, Runnable> handlers = new HashMap<>();

  private volatile boolean wasToldToEnd;
  private boolean guardsTerminal;
  private int endedBy;

  SignalsBinding(Host host) {
    this.host = host;
    process = host.machine().process();
    process.reclaimSignals();
    host.onClose(() -> handlers.values().forEach(Runnable::run));
  }

  @Js
  void listen(String signal, int number, Callback listener) {
    listeners.put(signal, listener);
    update(signal, number);
  }

  @Js
  void ignore(String signal, int number) {
    listeners.remove(signal);
    update(signal, number);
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
    if (endedBy != 0) {
      process.die(endedBy);
    }
  }

  private void update(String signal, int number) {
    boolean isWanted =
        listeners.containsKey(signal) || (guardsTerminal && POLITE.containsKey(signal));
    if (isWanted) {
      handlers.computeIfAbsent(signal, key -> process.hear(key, () -> arrived(key, number)));
    } else {
      Optional.ofNullable(handlers.remove(signal)).ifPresent(Runnable::run);
    }
  }

  /** A signal that the program can no longer hear has its usual effect. */
  private void arrived(String signal, int number) {
    if (!post(signal) && isFatal(signal)) {
      host.crash();
      process.die(number);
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

  /** Returns the code of a failure, or null. The name of signal 0 is empty. */
  @Js
  @Nullable String send(int pid, String signal, int number) {
    if (pid != process.pid()) {
      return Refusal.of(() -> process.kill(pid, number));
    } else if (number == 0 || post(signal) || HARMLESS.contains(signal)) {
      return null;
    } else if (STOPPING.contains(signal)) {
      return Refusal.of(() -> process.kill(pid, number));
    }
    endedBy = number;
    throw host.binding(ProcessBinding.class)
        .depart(ProcessBinding.Departure.SIGNAL, OsProcess.KILLED_BY_SIGNAL + number);
  }
}
