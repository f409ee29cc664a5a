package dev.gyre.node.process;

import static java.util.Objects.requireNonNull;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.net.Connection;
import dev.gyre.node.buffer.Encoding;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.machine.stream.Streams;
import dev.gyre.os.JdkFailures;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The console's short way to standard output and error. */
@Binding("process/output")
final class OutputBinding {
  private final Streams streams;

  /** By descriptor, what keeps the loop alive while the console's bytes wait for a reader. */
  private final @Nullable Connection[] waits = new Connection[3];

  OutputBinding(Host host) {
    streams = host.streams();
  }

  @Js
  boolean isTerminal(int fd) {
    return streams.isTerminal(fd);
  }

  /** Returns the code of a failure, or null. */
  @Js
  @Nullable String write(int fd, String text) {
    try {
      if (!streams.send(fd, Encoding.UTF8.encode(text))) {
        Connection wait = waits[fd] == null ? streams.openOutput(fd) : waits[fd];
        waits[fd] = wait;
        wait.write(ByteBuffer.allocate(0));
      }
      return null;
    } catch (IOException failed) {
      return requireNonNull(JdkFailures.errnoOf(failed)).name();
    }
  }
}
