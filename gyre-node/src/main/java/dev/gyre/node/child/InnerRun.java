package dev.gyre.node.child;

import static java.util.Objects.requireNonNull;

import dev.gyre.node.host.Stdio;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.machine.child.Command;
import dev.gyre.node.machine.child.Ending;
import dev.gyre.node.machine.child.Outcome;
import dev.gyre.os.Errno;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs an {@link InnerChild} to its end while its parent is blocked, and collects its output. */
final class InnerRun {
  private final Host parent;
  private final Command command;
  private final Command.Limits limits;
  private final InnerChild child;
  private final Map<Integer, ByteArrayOutputStream> output = new TreeMap<>();
  private @Nullable Errno failure;
  private long collected;

  InnerRun(Host parent, Command command, Command.Limits limits) {
    if (command.stdio().stream().skip(3).anyMatch(Command.Slot::isPipe)) {
      throw InnerChild.unsupported("have extra pipes while its parent waits");
    }
    this.parent = parent;
    this.command = command;
    this.limits = limits;
    child = new InnerChild(parent, command);
  }

  Outcome complete() throws IOException {
    Stdio stdio = InnerStdio.of(parent, child.name, command.stdio(), this::input, this::collector);
    child.start(stdio, host -> {}, how -> {});
    long millis = limits.millis();
    Ending ending =
        child.await(millis > 0 ? TimeUnit.MILLISECONDS.toNanos(millis) : Long.MAX_VALUE);
    if (ending == null) {
      failure = Errno.ETIMEDOUT;
      child.signal(limits.signal());
      ending = requireNonNull(child.await(Long.MAX_VALUE));
    }
    List<byte @Nullable []> bytes = new ArrayList<>();
    for (int at = 0; at < command.stdio().size(); at++) {
      ByteArrayOutputStream written = output.get(at);
      bytes.add(written == null ? null : written.toByteArray());
    }
    return new Outcome(child.pid, ending, bytes, failure == null ? null : failure.name());
  }

  private InputStream input(int at) {
    ByteBuffer given = command.stdio().get(at).input();
    byte[] bytes = new byte[given == null ? 0 : given.remaining()];
    if (given != null) {
      given.get(bytes);
    }
    return new ByteArrayInputStream(bytes);
  }

  private OutputStream collector(int at) {
    ByteArrayOutputStream collector =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void write(byte[] bytes, int offset, int length) {
            super.write(bytes, offset, length);
            collected += length;
            if (collected > limits.bytes()) {
              failure = Errno.ENOBUFS;
              throw child.dieOf(limits.signal());
            }
          }
        };
    output.put(at, collector);
    return collector;
  }
}
