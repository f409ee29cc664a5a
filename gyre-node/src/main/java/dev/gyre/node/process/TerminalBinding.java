package dev.gyre.node.process;

import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.OldBinding;
import dev.gyre.os.Errno;
import dev.gyre.os.Linux;
import dev.gyre.os.SystemException;
import dev.gyre.os.Terminals;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A terminal's size and raw mode, which lasts no longer than the program. */
public final class TerminalBinding implements OldBinding {
  private final Host host;

  /** What puts back each terminal that is raw, by descriptor. */
  private final Map<Integer, Runnable> raw = new HashMap<>();

  public TerminalBinding(Host host) {
    this.host = host;
    host.onClose(this::restoreAll);
    host.onCrash(this::restoreAll);
  }

  @Override
  public void export(Exports exports) {
    exports.function("size", args -> size(args.int32(0)));
    exports.function("setRaw", args -> setRaw(args.int32(0), args.bool(1)));
  }

  private void checkOwn(int fd) throws SystemException {
    if (!Linux.IS_HERE) {
      throw Errno.ENOSYS.failure();
    } else if (!host.ownsProcess() && !host.program().stdio().isTerminal().test(fd)) {
      throw Errno.ENOTTY.failure();
    }
  }

  private @Nullable List<Integer> size(int fd) {
    try {
      checkOwn(fd);
      Terminals.Size size = Terminals.size(fd);
      return List.of(size.columns(), size.rows());
    } catch (SystemException unknown) {
      return null;
    }
  }

  /** Returns the code of a failure, or null. */
  private synchronized @Nullable String setRaw(int fd, boolean wanted) {
    try {
      if (wanted && !raw.containsKey(fd)) {
        checkOwn(fd);
        host.binding(SignalsBinding.class).guardTerminal();
        raw.put(fd, Terminals.makeRaw(fd));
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
