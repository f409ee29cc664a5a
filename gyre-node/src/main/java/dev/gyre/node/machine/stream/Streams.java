package dev.gyre.node.machine.stream;

import dev.gyre.loop.EventLoop;
import dev.gyre.net.Connection;
import dev.gyre.net.Server;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.machine.disk.Descriptor;
import dev.gyre.node.machine.disk.Storage;
import dev.gyre.os.DescriptorCalls;
import dev.gyre.os.FileStatus;
import dev.gyre.os.PollSet;
import dev.gyre.os.SocketCalls;
import dev.gyre.os.SystemException;
import dev.gyre.os.Terminals;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A program's descriptors as connections. A write to standard output or error is made at once,
 * unless a pipe is full. Then it waits in an {@link Outlet}, so that an exit loses no output.
 */
public final class Streams {
  private static final int STANDARD = 3;
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  private final EventLoop loop;
  private final Storage storage;
  private final Stdio stdio;
  private final boolean hasSystemStreams;
  private final boolean keepsRealTime;

  /** By descriptor, for those that are pipes. Two that lead to one pipe share, and keep order. */
  private final @Nullable Outlet[] outlets = new Outlet[STANDARD];

  private final Map<Integer, Supplier<Connection>> provided = new HashMap<>();
  private @Nullable ExecutorService threads;
  private @Nullable PollSet<Runnable> polls;

  public Streams(
      EventLoop loop,
      Storage storage,
      Stdio stdio,
      boolean hasSystemStreams,
      boolean keepsRealTime) {
    this.loop = loop;
    this.storage = storage;
    this.stdio = stdio;
    this.hasSystemStreams = hasSystemStreams;
    this.keepsRealTime = keepsRealTime;
    // In virtual time, a slow reader must not change the order of callbacks.
    if (hasSystemStreams && keepsRealTime) {
      FileStatus out = pipeAt(1);
      FileStatus err = pipeAt(2);
      outlets[1] = out == null ? null : new Outlet();
      outlets[2] =
          err == null ? null : out != null && out.isSameFileAs(err) ? outlets[1] : new Outlet();
    }
  }

  private static @Nullable FileStatus pipeAt(int fd) {
    try {
      FileStatus status = DescriptorCalls.stat(fd);
      return status.type() == FileStatus.PIPE || status.type() == FileStatus.SOCKET ? status : null;
    } catch (SystemException closed) {
      return null;
    }
  }

  public boolean isTerminal(int fd) {
    return hasSystemStreams ? Terminals.isTerminal(fd) : stdio.isTerminal().test(fd);
  }

  /** Gives the program a descriptor that the system does not know, such as a pipe in memory. */
  public void provide(int fd, Supplier<Connection> opener) {
    provided.put(fd, opener);
  }

  public boolean isProvided(int fd) {
    return provided.containsKey(fd);
  }

  /** Opens a descriptor of the program's. Closing the connection closes any but a standard one. */
  public Connection open(int fd) throws IOException {
    Supplier<Connection> opener = provided.get(fd);
    if (opener != null) {
      return opener.get();
    } else if (fd == 1 || fd == 2) {
      return openOutput(fd);
    } else if (fd == 0 && !hasSystemStreams) {
      return input(stdio.in(), fd);
    }
    Descriptor descriptor = storage.opener().descriptors().get(fd);
    if (descriptor.number() < 0 || (fd == 0 && !keepsRealTime)) {
      return input(storage.input(fd), fd);
    }
    String name = fd == 0 ? "stdin" : "pipe";
    return Connection.over(loop, name, wire(fd, name, Mover.PLAIN));
  }

  /** Opens a pipe or socket that the caller has from the system, and makes it the program's. */
  public Connection adopt(int systemNumber, Mover mover) throws IOException {
    return adopt(systemNumber, mover, "pipe");
  }

  /** A trace shows {@code label}. */
  public Connection adopt(int systemNumber, Mover mover, String label) throws IOException {
    return Connection.over(loop, "pipe", wire(storage.adopt(systemNumber), label, mover));
  }

  /** Listens on a socket that is a descriptor of the program's. Closing the server closes it. */
  public Server listen(int fd, int backlog, Consumer<Connection> accepted) throws IOException {
    int number = storage.opener().descriptors().get(fd).number();
    SocketCalls.listen(number, backlog);
    Server.Intake intake =
        () -> {
          int next = SocketCalls.accept(number);
          return next < 0 ? null : wire(storage.adopt(next), "socket", Mover.PLAIN);
        };
    return Server.over(loop, wire(fd, "server", Mover.PLAIN), intake, accepted);
  }

  private DescriptorWire wire(int fd, String label, Mover mover) throws IOException {
    Descriptor descriptor = storage.opener().descriptors().get(fd);
    Runnable release = fd == 0 ? () -> {} : () -> storage.release(fd, descriptor);
    return new DescriptorWire(descriptor, label, mover, polls(), release);
  }

  /** Opens a descriptor for writes that are taken whole, as those to a terminal are. */
  public Connection openOutput(int fd) {
    return Connection.over(loop, "output", new OutputWire(this, fd, outletOf(fd)));
  }

  private Connection input(InputStream source, int fd) {
    boolean waits = !keepsRealTime && !isTerminal(fd);
    return Connection.over(loop, "stdin", new InputWire(loop, threads(), source, waits));
  }

  /** Returns whether all has gone out. The array must not change afterwards. */
  public boolean send(int fd, byte[] bytes) throws IOException {
    Outlet outlet = outletOf(fd);
    if (outlet != null) {
      return outlet.write(fd, bytes);
    } else if (fd >= STANDARD) {
      storage.opener().descriptors().get(fd).write(List.of(ByteBuffer.wrap(bytes)), -1);
    } else if (hasSystemStreams) {
      Outlet.writeFully(fd, ByteBuffer.wrap(bytes));
    } else {
      (fd == 1 ? stdio.out() : stdio.err()).write(bytes);
    }
    return true;
  }

  /** Waits until earlier writes to a descriptor have gone out. Any thread may call it. */
  public void awaitBacklog(int fd) {
    awaitBacklog(fd, Duration.ZERO);
  }

  /** Waits for standard output and error. In a hurry, a reader that takes nothing is given up. */
  public void awaitOutput(boolean isHurried) {
    awaitBacklog(1, isHurried ? PATIENCE : Duration.ZERO);
    awaitBacklog(2, isHurried ? PATIENCE : Duration.ZERO);
  }

  /** Gives up when the reader takes nothing for so long. Zero is for ever. */
  private void awaitBacklog(int fd, Duration patience) {
    Outlet outlet = outletOf(fd);
    if (outlet != null) {
      outlet.awaitEmpty(patience);
    }
  }

  private @Nullable Outlet outletOf(int fd) {
    return fd >= 0 && fd < STANDARD ? outlets[fd] : null;
  }

  int systemNumber(int fd) {
    return hasSystemStreams ? fd : -1;
  }

  private PollSet<Runnable> polls() throws SystemException {
    if (polls == null) {
      PollSet<Runnable> set = new PollSet<>();
      threads().execute(() -> keepWatch(set));
      polls = set;
    }
    return polls;
  }

  private void keepWatch(PollSet<Runnable> set) {
    try {
      for (List<Runnable> ready = set.await(); !ready.isEmpty(); ready = set.await()) {
        ready.forEach(this::post);
      }
    } catch (SystemException failure) {
      post(
          () -> {
            throw new UncheckedIOException("Cannot wait for the program's pipes.", failure);
          });
    }
  }

  void post(Runnable callback) {
    try {
      loop.execute(callback);
    } catch (RejectedExecutionException ended) {
      // The program has no more use for the news.
    }
  }

  private ExecutorService threads() {
    if (threads == null) {
      threads = Executors.newCachedThreadPool(Streams::daemon);
    }
    return threads;
  }

  static Thread daemon(Runnable work) {
    Thread thread = new Thread(null, work, "gyre-streams", 0, false);
    thread.setDaemon(true);
    return thread;
  }

  /** Lets the threads end. */
  public void close() {
    if (polls != null) {
      polls.end();
    }
    if (threads != null) {
      threads.shutdown();
    }
  }
}
