package dev.gyre.node.process;

import dev.gyre.node.buffer.Encoding;
import dev.gyre.node.host.Binding;
import dev.gyre.node.host.Host;
import dev.gyre.node.host.Stdio;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Standard output and error. Writes are synchronous, so that no exit or crash can lose them. */
public final class OutputBinding implements Binding {
  private final Stdio stdio;

  public OutputBinding(Host host) {
    this.stdio = host.program().stdio();
  }

  @Override
  public void export(Exports exports) {
    exports.function(
        "writeText", args -> write(args.int32(0), Encoding.UTF8.encode(args.string(1))));
    exports.function("writeBytes", args -> write(args.int32(0), args.copyOfBytes(1)));
    exports.function("isTerminal", args -> stdio.isTerminal().test(args.int32(0)));
  }

  /** Returns the system's words for what went wrong, or null. */
  private @Nullable String write(int descriptor, byte[] bytes) {
    try {
      (descriptor == 1 ? stdio.out() : stdio.err()).write(bytes);
      return null;
    } catch (IOException failed) {
      return String.valueOf(failed.getMessage());
    }
  }
}
