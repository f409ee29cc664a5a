package dev.gyre.net;

import java.io.IOException;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/** A listening socket that came from elsewhere, such as another process. */
record AdoptedAcceptor(Wire socket, Server.Intake intake) implements Transport.Acceptor {
  @Override
  public @Nullable Wire accept() throws IOException {
    return intake.accept();
  }

  @Override
  public void watch(Wire.Watcher watcher, boolean readable, boolean writable) {
    socket.watch(watcher, readable, writable);
  }

  @Override
  public SocketAddress localAddress() throws IOException {
    return socket.localAddress();
  }

  @Override
  public void close() {
    socket.close();
  }

  @Override
  public int descriptor() {
    return socket.descriptor();
  }
}
