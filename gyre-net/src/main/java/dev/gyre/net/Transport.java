package dev.gyre.net;

import dev.gyre.loop.Operation;
import java.io.IOException;
import java.net.InetAddress;
import java.net.SocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The seam between the real network and the one in memory. */
interface Transport {
  /** A socket that can be watched. */
  interface Socket {
    /** Reports to {@code watcher} in every turn in which the socket is ready in a wanted way. */
    void watch(Wire.Watcher watcher, boolean readable, boolean writable);

    SocketAddress localAddress() throws IOException;

    void close();

    /** Returns the system's number for it, or -1 if it has none. */
    default int descriptor() {
      return -1;
    }
  }

  /** A listening socket. It is readable when a connection waits. */
  interface Acceptor extends Socket {
    @Nullable Wire accept() throws IOException;
  }

  Acceptor listen(SocketAddress address, Server.Options options) throws IOException;

  Wire connect(SocketAddress remote, @Nullable SocketAddress local) throws IOException;

  void lookup(String host, Operation.Callback<List<InetAddress>> callback);
}
