package dev.gyre.node.process;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.node.kernel.Host;
import dev.gyre.os.SystemException;
import dev.gyre.os.Terminals;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A terminal's size and raw mode, which lasts no longer than the program. */
@Binding("process/terminal")
final class TerminalBinding {
  private final Host host;

  /** What puts back each terminal that is raw, by descriptor. */
  private final Map<Integer, Runnable> raw = new HashMap<>();

  TerminalBinding(Host host) {
    this.host = host;
    host.onClose(this::restoreAll);
    host.onCrash(this::restoreAll);
  }

  @Js
  Terminals.@Nullable Size size(int fd) {
    try {
      return host.machine().process().terminalSize(host.program().stdio(), fd);
    } catch (SystemException unknown) {
      return null;
    }
  }

  /** Returns the code of a failure, or null. */
  @Js
  synchronized @Nullable String setRaw(int fd, boolean wanted) {
    try {
      if (wanted && !raw.containsKey(fd)) {
        host.binding(SignalsBinding.class).guardTerminal();
        raw.put(fd, host.machine().process().makeRaw(host.program().stdio(), fd));
      } else if (!wanted && raw.containsKey(fd)) {
        raw.remove(fd).run();
      }
      return null;
    } catch (SystemException refused) {
      return refused.errno().name();
    }
  }

  private synchronized void restoreAll() {
    raw.values().forEach(Runnable::run);
    raw.clear();
  }
}
