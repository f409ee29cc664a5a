package dev.gyre.net;

import dev.gyre.os.Linux;
import dev.gyre.os.SocketCalls;
import io.netty.channel.IoEvent;
import io.netty.channel.IoRegistration;
import io.netty.channel.nio.NioIoEvent;
import io.netty.channel.nio.NioIoHandle;
import io.netty.channel.nio.NioIoOps;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.channels.NetworkChannel;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import org.jspecify.annotations.Nullable;

/** A socket of the machine's, registered with Netty. */
abstract sealed class RealSocket<C extends SelectableChannel & NetworkChannel>
    implements Transport.Socket permits RealAcceptor, RealWire {
  private static final int READABLE = SelectionKey.OP_READ | SelectionKey.OP_ACCEPT;
  private static final int WRITABLE = SelectionKey.OP_WRITE | SelectionKey.OP_CONNECT;

  final NettyPoller poller;
  final C channel;
  private final IoRegistration registration;
  private Wire.@Nullable Watcher watcher;
  private int watched;
  boolean mayBeShared;

  RealSocket(NettyPoller poller, C channel) throws IOException {
    this.poller = poller;
    this.channel = channel;
    channel.configureBlocking(false);
    this.registration = poller.register(this, new Readiness());
  }

  /** Returns the selector's operations that stand for being readable and writable. */
  abstract int operations(boolean readable, boolean writable);

  @Override
  public final void watch(Wire.Watcher watcher, boolean readable, boolean writable) {
    this.watcher = watcher;
    int wanted = operations(readable, writable);
    // The JDK closes a channel that fails to connect.
    if (wanted != watched && channel.isOpen()) {
      watched = wanted;
      registration.submit(NioIoOps.valueOf(wanted));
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
    registration.cancel();
    poller.closed(this);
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

  /** Netty's side of the socket, and the callback that the loop runs for it. */
  private final class Readiness implements NioIoHandle, Runnable {
    private int ready;

    @Override
    public SelectableChannel selectableChannel() {
      return channel;
    }

    @Override
    public void handle(IoRegistration registration, IoEvent event) {
      ready = ((NioIoEvent) event).ops().value();
      poller.ready(this);
    }

    @Override
    public void run() {
      if (watcher != null) {
        watcher.ready((ready & READABLE) != 0, (ready & WRITABLE) != 0);
      }
    }

    @Override
    public void close() throws IOException {
      channel.close();
    }
  }
}
