package dev.gyre.node.child;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.steering.Seat;
import dev.gyre.net.Connection;
import dev.gyre.net.MemoryWire;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.Line;
import dev.gyre.node.machine.child.Command;
import dev.gyre.node.machine.stream.Streams;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The pipes between a program and an {@link InnerChild}, which are in memory. */
final class InnerPipes {
  /** In real time, how long a child that is blocked on a pipe waits before it tries again. */
  private static final long RETRY_NANOS = 500_000;

  private record Pipe(String name, MemoryWire ours, MemoryWire theirs) {}

  private interface Attempt {
    boolean succeeds() throws IOException;
  }

  private final Map<Integer, Pipe> pipes = new TreeMap<>();
  private final List<@Nullable Connection> opened = new ArrayList<>();
  private final int count;
  private volatile @Nullable Host child;

  InnerPipes(Command command, String owner) {
    count = command.stdio().size();
    for (int at = 0; at < count; at++) {
      Command.Slot slot = command.stdio().get(at);
      if (slot.isPipe()) {
        String name = command.nameOf(at) + " of " + owner;
        List<MemoryWire> ends = MemoryWire.pair(name, slot.use() == Command.Use.IPC);
        pipes.put(at, new Pipe(name, ends.get(0), ends.get(1)));
      }
    }
  }

  /** Returns the parent's ends, by the child's descriptors. */
  List<@Nullable Connection> openFor(Host parent) {
    for (int at = 0; at < count; at++) {
      Pipe pipe = pipes.get(at);
      opened.add(pipe == null ? null : open(pipe.name(), pipe.ours(), parent));
    }
    return opened;
  }

  /** Gives the child its ends, on its own thread. */
  void provideTo(Host host) {
    child = host;
    Streams streams = host.streams();
    pipes.forEach((at, pipe) -> streams.provide(at, () -> open(pipe.name(), pipe.theirs(), host)));
  }

  private static Connection open(String name, MemoryWire end, Host host) {
    Line line = new Line(name).leadTo(host);
    return end.open(host.loop(), (kind, delivery) -> line.send(kind.name(), delivery));
  }

  /** Closes the child's ends, and returns what has the parent read each pipe to its end. */
  List<Runnable> hangUp() {
    List<Runnable> drains = new ArrayList<>();
    pipes.forEach(
        (at, pipe) -> {
          pipe.theirs().shutdownOutput();
          pipe.theirs().close();
          Connection connection = requireNonNull(opened.get(at));
          drains.add(() -> drain(pipe.ours(), connection));
        });
    return drains;
  }

  private static void drain(MemoryWire wire, Connection connection) {
    int before;
    do {
      before = wire.available();
      connection.readNow();
    } while (wire.available() < before);
  }

  /** Returns the child's end for calls that block, such as {@code readFileSync(0)}. */
  InputStream input(int at) {
    MemoryWire wire = requireNonNull(pipes.get(at)).theirs();
    return new InputStream() {
      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
      }

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        ByteBuffer into = ByteBuffer.wrap(bytes, offset, length);
        persist(() -> length == 0 || into.position() > offset || wire.read(into) != 0);
        return length > 0 && into.position() == offset ? -1 : into.position() - offset;
      }
    };
  }

  /** As on Linux, a write to standard output blocks while the pipe is full. */
  OutputStream output(int at) {
    MemoryWire wire = requireNonNull(pipes.get(at)).theirs();
    return new OutputStream() {
      @Override
      public void write(int one) throws IOException {
        write(new byte[] {(byte) one});
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        ByteBuffer unsent = ByteBuffer.wrap(bytes, offset, length);
        persist(
            () -> {
              wire.write(unsent);
              return !unsent.hasRemaining();
            });
      }
    };
  }

  /** Blocks the child, while the other loops run, until an attempt succeeds. */
  private void persist(Attempt attempt) throws IOException {
    Host host = child;
    if (host == null) {
      throw InnerChild.unsupported("read its script from a pipe");
    }
    while (!attempt.succeeds()) {
      Seat seat = host.seat();
      if (seat != null) {
        seat.await(() -> isOver(attempt), Long.MAX_VALUE);
      } else if (host.supervisor().verdict().toCompletableFuture().isDone()) {
        throw new IOException("The program is being stopped.");
      } else {
        LockSupport.parkNanos(RETRY_NANOS);
      }
    }
  }

  private static boolean isOver(Attempt attempt) {
    try {
      return attempt.succeeds();
    } catch (IOException broken) {
      return true;
    }
  }
}
