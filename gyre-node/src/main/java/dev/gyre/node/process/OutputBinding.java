package dev.gyre.node.process;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Handle;
import dev.gyre.node.buffer.Encoding;
import dev.gyre.node.engine.realm.Callback;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.OldBinding;
import dev.gyre.os.DescriptorCalls;
import dev.gyre.os.Errno;
import dev.gyre.os.FileStatus;
import dev.gyre.os.JdkFailures;
import dev.gyre.os.SystemException;
import dev.gyre.os.Terminals;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Standard output and error. A write is made at once, unless a pipe is full. Then it waits in an
 * {@link Outlet}, and the program's end waits for it, so that an exit loses no output.
 */
public final class OutputBinding implements OldBinding {
  /**
   * How long a program that was signalled to end, or has crashed, waits for a reader that takes
   * nothing.
   */
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  private final Host host;
  private final Stdio stdio;

  /** By descriptor, for those that are pipes. Two that lead to one pipe share, and keep order. */
  private final @Nullable Pipe[] pipes = new Pipe[3];

  private @Nullable Callback onEmptied;

  public OutputBinding(Host host) {
    this.host = host;
    this.stdio = host.program().stdio();
    // In virtual time, a slow reader must not change the order of callbacks.
    if (host.machine().process().isOwnOnLinux() && host.machine().keepsRealTime()) {
      findPipes();
    }
  }

  private void findPipes() {
    FileStatus out = pipeAt(1);
    FileStatus err = pipeAt(2);
    boolean isShared = out != null && err != null && out.isSameFileAs(err);
    pipes[1] = out == null ? null : new Pipe(isShared ? List.of(1, 2) : List.of(1));
    pipes[2] = isShared ? pipes[1] : err == null ? null : new Pipe(List.of(2));
  }

  private static @Nullable FileStatus pipeAt(int fd) {
    try {
      FileStatus status = DescriptorCalls.stat(fd);
      return status.type() == FileStatus.PIPE || status.type() == FileStatus.SOCKET ? status : null;
    } catch (SystemException closed) {
      return null;
    }
  }

  @Override
  public void export(Exports exports) {
    exports.function(
        "writeText", args -> write(args.int32(0), Encoding.UTF8.encode(args.string(1))));
    exports.function("writeBytes", args -> write(args.int32(0), args.copyOfBytes(1)));
    exports.action("onEmptied", args -> onEmptied = args.callback(0));
    exports.function("isTerminal", args -> isTerminal(args.int32(0)));
  }

  private boolean isTerminal(int fd) {
    return host.machine().process().isOwnOnLinux()
        ? Terminals.isTerminal(fd)
        : stdio.isTerminal().test(fd);
  }

  /** Returns whether the bytes have all gone out, or the code of a failure. */
  private Object write(int fd, byte[] bytes) {
    try {
      Pipe pipe = pipes[fd];
      if (pipe != null) {
        return pipe.write(fd, bytes);
      } else if (host.machine().process().isOwnOnLinux()) {
        Outlet.writeFully(fd, ByteBuffer.wrap(bytes));
      } else {
        (fd == 1 ? stdio.out() : stdio.err()).write(bytes);
      }
      return true;
    } catch (IOException failed) {
      return requireNonNull(JdkFailures.errnoOf(failed)).name();
    }
  }

  /** Waits until earlier writes to a standard descriptor have gone out. Any thread may call it. */
  public void awaitBacklog(int fd) {
    Pipe pipe = pipes[fd];
    if (pipe != null) {
      pipe.outlet.awaitEmpty(Duration.ZERO);
    }
  }

  /** An outlet as the loop sees it: its backlog keeps the program alive. */
  private final class Pipe {
    private final Outlet outlet = new Outlet(this::post);
    private final List<Integer> descriptors;
    private @Nullable Handle backlog;

    Pipe(List<Integer> descriptors) {
      this.descriptors = descriptors;
    }

    boolean write(int fd, byte[] bytes) throws SystemException {
      if (outlet.write(fd, bytes)) {
        return true;
      } else if (backlog == null) {
        backlog = host.loop().openHandle("output");
        SignalsBinding signals = host.binding(SignalsBinding.class);
        host.onClose(() -> outlet.awaitEmpty(signals.wasToldToEnd() ? PATIENCE : Duration.ZERO));
        host.onCrash(() -> outlet.awaitEmpty(PATIENCE));
      }
      backlog.ref();
      return false;
    }

    private void post(@Nullable Errno failure) {
      try {
        host.loop().execute(() -> emptied(failure));
      } catch (RejectedExecutionException ended) {
        // The program has no more use for the news.
      }
    }

    private void emptied(@Nullable Errno failure) {
      // If it has filled again, there will be another call.
      if (failure != null || outlet.isEmpty()) {
        if (outlet.isEmpty()) {
          requireNonNull(backlog).unref();
        }
        requireNonNull(onEmptied).call(descriptors, failure == null ? null : failure.name());
      }
    }
  }
}
