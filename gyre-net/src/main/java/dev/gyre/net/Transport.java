package dev.gyre.net;

import dev.gyre.loop.Operation;
import java.io.IOException;
import java.net.InetAddress;
import java.net.SocketAddress;
import java.net.SocketOption;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The seam between the real network and the one in memory: calls that never block, and word of when
 * to try again. Queues, pausing and the order of callbacks are above it, and so the same for both.
 */
interface Transport {
  /** Hears, as a callback of a poll phase, that a call may now succeed. It can be a false alarm. */
  interface Watcher {
    void ready(boolean readable, boolean writable);
  }

  /** A socket that can be watched. */
  interface Socket {
    /** Reports to {@code watcher} in every turn in which the socket is ready in a wanted way. */
    void watch(Watcher watcher, boolean readable, boolean writable);

    SocketAddress localAddress() throws IOException;

    void close();
  }

  /** A listening socket. It is readable when a connection waits. */
  interface Acceptor extends Socket {
    @Nullable Wire accept() throws IOException;
  }

  /** One end of a connection. It first becomes writable when connecting has ended. */
  interface Wire extends Socket {
    boolean finishConnect() throws IOException;

    /** Returns the number of bytes read, or -1 at the end. */
    int read(ByteBuffer into) throws IOException;

    /** Takes as many bytes as there is room for. */
    void write(ByteBuffer bytes) throws IOException;

    void shutdownOutput() throws IOException;

    /** Closes so that the peer gets an error instead of an end. */
    void reset();

    /** Does nothing if the option has no meaning for this kind of socket. */
    <T> void setOption(SocketOption<T> option, T value) throws IOException;

    SocketAddress remoteAddress() throws IOException;
  }

  Acceptor listen(SocketAddress address, Server.Options options) throws IOException;

  Wire connect(SocketAddress remote, @Nullable SocketAddress local) throws IOException;

  void lookup(String host, Operation.Callback<List<InetAddress>> callback);
}
