package dev.gyre.node.stdin;

import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.OldBinding;
import java.io.InputStream;

/** Reads standard input, or a terminal that the program has opened. */
public final class StdinBinding implements OldBinding {
  private final Host host;

  public StdinBinding(Host host) {
    this.host = host;
  }

  @Override
  public void export(Exports exports) {
    exports.function("open", args -> open(args.int32(0), args.bool(1)));
    exports.action("read", args -> args.token(0, Reader.class).read(args.callback(1)));
    exports.action("keepAlive", args -> args.token(0, Reader.class).keepAlive(args.bool(1)));
  }

  private Reader open(int fd, boolean isTerminal) {
    InputStream source =
        fd == 0 && !host.machine().process().isOwnOnLinux()
            ? host.program().stdio().in()
            : host.storage().input(fd);
    return new Reader(host, source, isTerminal);
  }
}
