package dev.gyre.node.process;

import static java.util.Objects.requireNonNull;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.node.engine.realm.Callback;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.Line;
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
 * Any other hears only those that programs in this JVM send it.
 */
@Binding("process/signals")
public final class SignalsBinding {
  /** SIGPIPE, SIGCHLD, SIGCONT, SIGURG, SIGXFSZ and SIGWINCH, and 0, which is no signal. */
  private static final Set<Integer> HARMLESS = Set.of(13, 17, 18, 23, 25, 28, 0);

  /** SIGSTOP, SIGTSTP, SIGTTIN and SIGTTOU. */
  private static final Set<Integer> STOPPING = Set.of(19, 20, 21, 22);

  private static final Map<String, Integer> POLITE =
      Map.of("SIGINT", Signals.INT, "SIGTERM", Signals.TERM);

  private final Host host;
  private final OsProcess process;
  private final Map<Integer, Callback> listeners = new ConcurrentHashMap<>();

  /** What takes away each handler that the system has for this program. */
  private final Map<String, Runnable> handlers = new HashMap<>();

  private final Map<Integer, Runnable> standIns = new HashMap<>();
  private boolean guardsTerminal;
  private volatile int endedBy;

  SignalsBinding(Host host) {
    this.host = host;
    process = host.machine().process();
    process.reclaimSignals();
    host.onClose(() -> handlers.values().forEach(Runnable::run));
  }

  @Js
  void listen(String signal, int number, Callback listener) {
    listeners.put(number, listener);
    update(signal, number);
  }

  @Js
  void ignore(String signal, int number) {
    listeners.remove(number);
    update(signal, number);
  }

  /** Has {@code action} run when the program sends itself a signal that it does not listen for. */
  public void standIn(int number, Runnable action) {
    standIns.put(number, action);
  }

  /** Has SIGINT and SIGTERM end the process as a crash does, which puts a terminal back. */
  void guardTerminal() {
    guardsTerminal = true;
    POLITE.forEach(this::update);
  }

  /** After a run that ended by a signal to itself, ends the process in the same way. */
  public void passOnFatalSignal() {
    if (endedBy != 0) {
      process.die(endedBy);
    }
  }

  private void update(String signal, int number) {
    boolean isWanted =
        listeners.containsKey(number) || (guardsTerminal && POLITE.containsKey(signal));
    if (isWanted) {
      handlers.computeIfAbsent(signal, key -> process.hear(key, () -> arrived(number)));
    } else {
      Optional.ofNullable(handlers.remove(signal)).ifPresent(Runnable::run);
    }
  }

  /** A signal that the program can no longer hear has its usual effect. */
  private void arrived(int number) {
    if (!post(number) && isFatal(number)) {
      host.crash();
      process.die(number);
    }
  }

  private boolean post(int number) {
    if (isFatal(number)) {
      host.hurry();
    }
    Callback listener = listeners.get(number);
    try {
      if (listener != null) {
        host.loop().execute(listener);
      }
      return listener != null;
    } catch (RejectedExecutionException ending) {
      return false;
    }
  }

  public static boolean isFatal(int number) {
    return !HARMLESS.contains(number) && !STOPPING.contains(number);
  }

  public static boolean stops(int number) {
    return STOPPING.contains(number);
  }

  /** Returns whether the program has a listener. Any thread may ask. */
  public boolean hears(int number) {
    return listeners.containsKey(number);
  }

  /** Gives a signal from another program in this JVM its effect, in a callback of this one's. */
  public void receive(int number) {
    Callback listener = listeners.get(number);
    if (listener != null) {
      listener.run();
    } else if (isFatal(number)) {
      throw endBy(number);
    }
  }

  /** Returns the signal by which the program has ended itself, or 0. */
  public int endedBy() {
    return endedBy;
  }

  /** Returns the code of a failure, or null. */
  @Js
  @Nullable String send(int pid, int number) {
    if (pid != process.pid()) {
      return Refusal.of(() -> process.kill(pid, number));
    } else if (host.place().isThread()) {
      return passToMainThread(number);
    } else if (post(number) || HARMLESS.contains(number)) {
      return null;
    } else if (standIns.containsKey(number)) {
      standIns.get(number).run();
      return null;
    } else if (STOPPING.contains(number)) {
      return Refusal.of(() -> process.kill(pid, number));
    }
    throw endBy(number);
  }

  /** A worker hears no signal, and one that it sends to its process is for the whole of that. */
  private @Nullable String passToMainThread(int number) {
    Host main = mainThreadOf(host);
    if (main.machine().process().isOwnOnLinux()) {
      return Refusal.of(() -> process.kill((int) process.pid(), number));
    }
    new Line(host.place().name())
        .leadTo(main)
        .send("signal", () -> main.binding(SignalsBinding.class).receive(number));
    return null;
  }

  public static Host mainThreadOf(Host host) {
    return host.place().isThread() ? mainThreadOf(requireNonNull(host.parent())) : host;
  }

  private RuntimeException endBy(int number) {
    endedBy = number;
    return host.binding(ProcessBinding.class)
        .depart(ProcessBinding.Departure.SIGNAL, OsProcess.KILLED_BY_SIGNAL + number);
  }
}
