package dev.gyre.net;

import dev.gyre.os.Headroom;
import dev.gyre.os.SystemException;
import java.io.IOException;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/** A listening socket of the machine's. */
final class RealAcceptor extends RealSocket<ServerSocketChannel> implements Transport.Acceptor {
  private final SocketAddress address;

  RealAcceptor(SelectorPoller poller, ServerSocketChannel channel) throws IOException {
    super(poller, channel);
    this.address = channel.getLocalAddress();
  }

  @Override
  int operations(boolean readable, boolean writable) {
    return readable ? SelectionKey.OP_ACCEPT : 0;
  }

  @Override
  public @Nullable Wire accept() throws IOException {
    SocketChannel accepted = channel.accept();
    if (accepted == null) {
      return null;
    }
    try {
      Headroom.check();
    } catch (SystemException outOfDescriptors) {
      // As on Node, the client is turned away rather than left waiting.
      accepted.close();
      return null;
    }
    return new RealWire(poller, accepted);
  }

  @Override
  public void close() {
    super.close();
    // The program may listen on the same address in its next statement.
    poller.releaseClosed();
    if (address instanceof UnixDomainSocketAddress unix) {
      try {
        Files.deleteIfExists(unix.getPath());
      } catch (IOException ignored) {
        // The next attempt to listen there reports the file that is in its way.
      }
    }
  }
}
