package dev.gyre.net;

import dev.gyre.os.Linux;
import dev.gyre.os.SocketCalls;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.channels.NetworkChannel;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import org.jspecify.annotations.Nullable;

/** A socket of the machine's, and the callback that the loop runs when it is ready. */
abstract sealed class RealSocket<C extends SelectableChannel & NetworkChannel>
    implements Transport.Socket, Runnable permits RealAcceptor, RealWire {
  private static final int READABLE = SelectionKey.OP_READ | SelectionKey.OP_ACCEPT;
  private static final int WRITABLE = SelectionKey.OP_WRITE | SelectionKey.OP_CONNECT;

  final SelectorPoller poller;
  final C channel;
  private final SelectionKey key;
  private Wire.@Nullable Watcher watcher;
  private int watched;
  boolean mayBeShared;

  /** The operations that the selector has found ready, until the callback runs. */
  int ready;

  RealSocket(SelectorPoller poller, C channel) throws IOException {
    this.poller = poller;
    this.channel = channel;
    channel.configureBlocking(false);
    this.key = poller.register(this);
  }

  /** Returns the selector's operations that stand for being readable and writable. */
  abstract int operations(boolean readable, boolean writable);

  @Override
  public final void watch(Wire.Watcher watcher, boolean readable, boolean writable) {
    this.watcher = watcher;
    int wanted = operations(readable, writable);
    // The JDK closes a channel that fails to connect.
    if (wanted != watched && key.isValid()) {
      watched = wanted;
      key.interestOps(wanted);
    }
  }

  @Override
  public final SocketAddress localAddress() throws IOException {
    return channel.getLocalAddress();
  }

  @Override
  public final int descriptor() {
    mayBeShared = true;
    return Linux.IS_HERE ? SocketCalls.numberOf(channel) : -1;
  }

  @Override
  public void close() {
    key.cancel();
    if (mayBeShared) {
      // The JDK shuts down a socket that its selector still has, and so for every process.
      poller.releaseClosed();
    }
    try {
      channel.close();
    } catch (IOException ignored) {
      // The descriptor is gone either way, and the owner has nothing left to try.
    }
  }

  @Override
  public final void run() {
    int found = ready;
    ready = 0;
    if (watcher != null) {
      watcher.ready((found & READABLE) != 0, (found & WRITABLE) != 0);
    }
  }
}
