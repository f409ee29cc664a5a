package dev.gyre.net;

import java.io.IOException;
import java.net.SocketAddress;
import java.net.SocketOption;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;

/** A connection of the machine's. */
final class RealWire extends RealSocket<SocketChannel> implements Wire {
  /** The JDK copies all that it is offered to native memory, however little the socket takes. */
  private static final int LARGEST_WRITE = 256 * 1024;

  RealWire(SelectorPoller poller, SocketChannel channel) throws IOException {
    super(poller, channel);
  }

  @Override
  int operations(boolean readable, boolean writable) {
    int write = channel.isConnected() ? SelectionKey.OP_WRITE : SelectionKey.OP_CONNECT;
    return (readable ? SelectionKey.OP_READ : 0) | (writable ? write : 0);
  }

  @Override
  public boolean finishConnect() throws IOException {
    return channel.finishConnect();
  }

  @Override
  public int read(ByteBuffer into) throws IOException {
    return channel.read(into);
  }

  @Override
  public void write(ByteBuffer bytes) throws IOException {
    int end = bytes.limit();
    try {
      do {
        bytes.limit(bytes.position() + Math.min(end - bytes.position(), LARGEST_WRITE));
        channel.write(bytes);
      } while (!bytes.hasRemaining() && bytes.position() < end);
    } finally {
      bytes.limit(end);
    }
  }

  @Override
  public void shutdownOutput() throws IOException {
    channel.shutdownOutput();
  }

  /** Closing on unread bytes resets a connection, but the JDK would first send an end. */
  @Override
  public void close() {
    if (!mayBeShared && hasUnread()) {
      reset();
    } else {
      super.close();
    }
  }

  private boolean hasUnread() {
    try {
      return channel.isConnected() && channel.read(ByteBuffer.allocate(1)) > 0;
    } catch (IOException broken) {
      return false;
    }
  }

  @Override
  public void reset() {
    try {
      setOption(StandardSocketOptions.SO_LINGER, 0);
    } catch (IOException ignored) {
      // Then the connection is already broken, which is what a reset is for.
    }
    super.close();
    poller.releaseClosed();
  }

  @Override
  public <T> void setOption(SocketOption<T> option, T value) throws IOException {
    if (channel.supportedOptions().contains(option)) {
      channel.setOption(option, value);
    }
  }

  @Override
  public SocketAddress remoteAddress() throws IOException {
    return channel.getRemoteAddress();
  }
}
