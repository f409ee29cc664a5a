package dev.gyre.net;

import dev.gyre.os.Errno;
import java.io.IOException;
import java.net.SocketAddress;
import java.net.SocketOption;
import java.nio.ByteBuffer;

/**
 * What carries the bytes of a {@link Connection}: calls that never block, and word of when to try
 * again. Queues, pausing and the order of callbacks are above it, and so the same for every kind.
 * The defaults suit one that is no socket.
 */
public interface Wire {
  /** Hears, as a callback of a poll phase, that a call may now succeed. It can be a false alarm. */
  interface Watcher {
    void ready(boolean readable, boolean writable);
  }

  /** Reports to {@code watcher} in every turn in which the wire is ready in a wanted way. */
  void watch(Watcher watcher, boolean readable, boolean writable);

  /** Returns the number of bytes read, or -1 at the end. */
  int read(ByteBuffer into) throws IOException;

  /** Takes as many bytes as there is room for. */
  void write(ByteBuffer bytes) throws IOException;

  /** Returns whether all that was taken has gone out. If not, it is writable once that is so. */
  default boolean flush() throws IOException {
    return true;
  }

  default void shutdownOutput() throws IOException {}

  void close();

  /** Closes so that the peer gets an error instead of an end. */
  default void reset() {
    close();
  }

  /** A socket first becomes writable when connecting has ended. */
  default boolean finishConnect() throws IOException {
    return true;
  }

  /** Does nothing if the option has no meaning for this kind of wire. */
  default <T> void setOption(SocketOption<T> option, T value) throws IOException {}

  default SocketAddress localAddress() throws IOException {
    throw Errno.ENOTSOCK.failure();
  }

  default SocketAddress remoteAddress() throws IOException {
    throw Errno.ENOTSOCK.failure();
  }

  /** Returns the system's number for it, or -1 if none is known. */
  default int descriptor() {
    return -1;
  }
}
