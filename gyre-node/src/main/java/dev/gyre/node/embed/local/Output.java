package dev.gyre.node.embed.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.node.embed.JsException;
import dev.gyre.node.embed.calls.HostFunction;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;

/** A runtime's standard output or error. Each write counts against the call that made it. */
final class Output extends OutputStream {
  /** A line costs a log more than its bytes. */
  private static final int SMALLEST_WRITE = 100;

  private final LocalRunner runner;
  private final int descriptor;
  private final HostFunction sink;

  Output(LocalRunner runner, int descriptor, HostFunction sink) {
    this.runner = runner;
    this.descriptor = descriptor;
    this.sink = sink;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    Errand errand = runner.runningErrand();
    long limit = runner.setup.limits().output();
    int cost = Math.max(SMALLEST_WRITE, length);
    long written = errand.write(cost);
    if (written <= limit) {
      send(errand, descriptor, Arrays.copyOfRange(bytes, offset, offset + length));
    } else if (written - cost <= limit) {
      String reason =
          "A script wrote more than the host's outputLimit of %,d bytes in a minute"
              .formatted(limit);
      send(errand, 2, (reason + ". The rest is dropped.\n").getBytes(UTF_8));
      runner.doom(errand, "ERR_OUTPUT_LIMIT", reason);
    }
  }

  private void send(Errand errand, int to, byte[] bytes) throws IOException {
    try {
      runner.callHost(sink, errand, List.of(to, bytes));
    } catch (JsException failed) {
      throw failed.getCause() instanceof IOException own
          ? own
          : new IOException(failed.jsMessage());
    }
  }

  @Override
  public void write(int single) throws IOException {
    write(new byte[] {(byte) single}, 0, 1);
  }
}
