package dev.gyre.node.process;

import dev.gyre.node.engine.Callback;
import dev.gyre.node.host.Binding;
import dev.gyre.node.host.Host;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Signals. A program that has the JVM to itself hears the system's, and can signal other processes.
 * Any other hears only those that it sends itself.
 */
public final class SignalsBinding implements Binding {
  private static final int KILLED_BY_SIGNAL = 128;
  private static final Set<String> HARMLESS =
      Set.of("SIGCHLD", "SIGCONT", "SIGPIPE", "SIGURG", "SIGWINCH");

  /** The JVM needs the others for itself. */
  private static final Set<String> AVAILABLE =
      Set.of("SIGHUP", "SIGINT", "SIGTERM", "SIGALRM", "SIGUSR1", "SIGCONT", "SIGTSTP", "SIGWINCH");

  private record Listener(Callback callback, Runnable restore) {}

  private final Host host;
  private final Map<String, Listener> listeners = new HashMap<>();

  public SignalsBinding(Host host) {
    this.host = host;
    host.onClose(() -> List.copyOf(listeners.keySet()).forEach(this::ignore));
  }

  @Override
  public void export(Exports exports) {
    exports.action("listen", args -> listen(args.string(0), args.callback(1)));
    exports.action("ignore", args -> ignore(args.string(0)));
    exports.function("send", args -> send((long) args.number(0), args.string(1), args.int32(2)));
  }

  private void listen(String signal, Callback callback) {
    ignore(signal);
    Runnable restore =
        host.ownsProcess() && AVAILABLE.contains(signal)
            ? SystemSignal.handle(signal, () -> post(callback))
            : () -> {};
    listeners.put(signal, new Listener(callback, restore));
  }

  private void post(Callback callback) {
    try {
      host.loop().execute(callback);
    } catch (RejectedExecutionException ending) {
      // The program is already on its way out.
    }
  }

  private void ignore(String signal) {
    Listener listener = listeners.remove(signal);
    if (listener != null) {
      listener.restore().run();
    }
  }

  private @Nullable String send(long pid, String signal, int number) {
    if (pid != host.pid()) {
      return host.ownsProcess() ? sendToOther(pid, signal) : "EPERM";
    }
    Listener listener = listeners.get(signal);
    if (listener != null) {
      post(listener.callback());
    } else if (number != 0 && !HARMLESS.contains(signal)) {
      throw host.builtins()
          .binding(ProcessBinding.class)
          .depart(ProcessBinding.Departure.SIGNAL, KILLED_BY_SIGNAL + number);
    }
    return null;
  }

  private static @Nullable String sendToOther(long pid, String signal) {
    Optional<ProcessHandle> process = ProcessHandle.of(pid);
    if (process.isEmpty()) {
      return "ESRCH";
    }
    return switch (signal) {
      case "" -> null;
      case "SIGTERM" -> process.get().destroy() ? null : "EPERM";
      case "SIGKILL" -> process.get().destroyForcibly() ? null : "EPERM";
      default -> "ENOSYS";
    };
  }
}
