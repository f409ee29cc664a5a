package dev.gyre.node.machine.stream;

import dev.gyre.os.DescriptorCalls;
import dev.gyre.os.Errno;
import dev.gyre.os.SystemException;
import dev.gyre.os.Transfers;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where the process's standard output or error goes. What a pipe has no room for waits here, and a
 * thread sends it on, so that the loop keeps turning. The descriptor stays as it was inherited:
 * making it non-blocking would change it for every process that shares it.
 */
final class Outlet {
  /** Past this many waiting bytes a write waits too, so a stuck reader cannot fill the heap. */
  private static final long LARGEST_BACKLOG = 64L << 20;

  /** A pipe that is writable takes this much without waiting. */
  private static final int SURE_TO_FIT = 4096;

  /** A socket charges for each write, however short. */
  private static final int LEAST_COST = 128;

  private static final int STEP = 64 * 1024;

  private record Piece(int fd, ByteBuffer bytes) {}

  private final ArrayDeque<Piece> backlog = new ArrayDeque<>();
  private final List<Consumer<@Nullable Errno>> listeners = new ArrayList<>();
  private long waiting;
  private int room;

  /** Tells {@code listener} once, on any thread, when the backlog is sent, or why it was lost. */
  synchronized void whenEmpty(Consumer<@Nullable Errno> listener) {
    listeners.add(listener);
    if (backlog.isEmpty()) {
      tell(null);
    }
  }

  private void tell(@Nullable Errno lostTo) {
    listeners.forEach(listener -> listener.accept(lostTo));
    listeners.clear();
  }

  /** Writes to a descriptor whether or not it is non-blocking, and waits until all is taken. */
  static void writeFully(int fd, ByteBuffer bytes) throws SystemException {
    while (bytes.hasRemaining()) {
      ByteBuffer step = start(bytes, STEP);
      try {
        bytes.position(bytes.position() + (int) Transfers.write(fd, List.of(step), -1, false));
      } catch (SystemException failure) {
        if (failure.errno() != Errno.EAGAIN) {
          throw failure;
        }
        DescriptorCalls.awaitWritable(fd, -1);
      }
    }
  }

  private static ByteBuffer start(ByteBuffer bytes, int most) {
    return bytes.slice(bytes.position(), Math.min(most, bytes.remaining()));
  }

  /** Returns whether all the bytes have gone out. It keeps the array if not. */
  synchronized boolean write(int fd, byte[] array) throws SystemException {
    ByteBuffer bytes = ByteBuffer.wrap(array);
    while (waiting > LARGEST_BACKLOG && awaitProgress(Duration.ZERO)) {
      // The reader is behind.
    }
    if (backlog.isEmpty()) {
      while (bytes.hasRemaining() && claimRoom(fd, Math.min(bytes.remaining(), SURE_TO_FIT))) {
        ByteBuffer step = start(bytes, SURE_TO_FIT);
        writeFully(fd, step);
        bytes.position(bytes.position() + step.limit());
      }
      if (!bytes.hasRemaining()) {
        return true;
      }
      Streams.daemon(this::sendBacklog).start();
    }
    backlog.add(new Piece(fd, bytes));
    waiting += bytes.remaining();
    return false;
  }

  /** Returns whether a write of this size would not wait. One poll serves many short lines. */
  private boolean claimRoom(int fd, int size) throws SystemException {
    int cost = Math.max(size, LEAST_COST);
    if (cost > room) {
      room = DescriptorCalls.awaitWritable(fd, 0) ? SURE_TO_FIT : 0;
    }
    room -= cost;
    return room >= 0;
  }

  private void sendBacklog() {
    try {
      for (Piece next = first(); next != null; ) {
        ByteBuffer step = start(next.bytes(), SURE_TO_FIT);
        writeFully(next.fd(), step);
        next = advance(step.limit());
      }
    } catch (SystemException failure) {
      discard(failure.errno());
    }
  }

  private synchronized Piece first() {
    return backlog.element();
  }

  private synchronized @Nullable Piece advance(int sent) {
    ByteBuffer bytes = backlog.element().bytes();
    if (!bytes.position(bytes.position() + sent).hasRemaining()) {
      backlog.remove();
    }
    waiting -= sent;
    notifyAll();
    if (backlog.isEmpty()) {
      tell(null);
    }
    return backlog.peek();
  }

  private synchronized void discard(Errno cause) {
    tell(cause);
    backlog.clear();
    waiting = 0;
    notifyAll();
  }

  synchronized boolean isEmpty() {
    return backlog.isEmpty();
  }

  /** Waits until the backlog is sent, or the reader takes nothing for so long. Zero is for ever. */
  synchronized void awaitEmpty(Duration patience) {
    while (!backlog.isEmpty() && awaitProgress(patience)) {
      // The reader is still reading.
    }
  }

  @SuppressWarnings("WaitNotInLoop") // The callers loop.
  private boolean awaitProgress(Duration patience) {
    long before = waiting;
    try {
      wait(patience.toMillis());
      return patience.isZero() || waiting != before;
    } catch (InterruptedException ending) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
