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
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The console's short way to standard output and error. The program's end waits for both. */
@Binding("process/output")
public final class OutputBinding {
  /**
   * How long a program that was signalled to end, or has crashed, waits for a reader that takes
   * nothing.
   */
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  private final Streams streams;

  /** By descriptor, what keeps the loop alive while the console's bytes wait for a reader. */
  private final @Nullable Connection[] waits = new Connection[3];

  OutputBinding(Host host) {
    streams = host.machine().openStreams(host.loop(), host.storage(), host.program());
    host.onClose(streams::close);
    if (host.machine().process().isOwnOnLinux() && host.machine().keepsRealTime()) {
      SignalsBinding signals = host.binding(SignalsBinding.class);
      host.onClose(() -> awaitOutput(signals.wasToldToEnd() ? PATIENCE : Duration.ZERO));
      host.onCrash(() -> awaitOutput(PATIENCE));
    }
  }

  private void awaitOutput(Duration patience) {
    streams.awaitBacklog(1, patience);
    streams.awaitBacklog(2, patience);
  }

  public Streams streams() {
    return streams;
  }

  public void awaitBacklog(int fd) {
    streams.awaitBacklog(fd);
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
