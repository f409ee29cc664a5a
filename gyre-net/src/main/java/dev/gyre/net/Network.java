package dev.gyre.net;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Operation;
import dev.gyre.loop.world.RealWorld;
import dev.gyre.loop.world.World;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * TCP and Unix domain sockets for one event loop. In a {@link RealWorld} they are the machine's. In
 * any other world they are in memory, and reach only the servers of this network.
 *
 * <p>Only the loop's thread may use a network, its servers and its connections, and every callback
 * runs there. Whatever is still open when the loop ends is closed.
 *
 * <p>An address is a resolved {@link InetSocketAddress} or a {@link UnixDomainSocketAddress}. Each
 * one passes through {@link #listen}, {@link #connect} or {@link #lookup}.
 */
public final class Network {
  private final EventLoop loop;
  private final Transport transport;

  /** Connections take turns on one thread, so they can all read into the same memory. */
  private final ByteBuffer readBuffer = ByteBuffer.allocateDirect(Connection.LARGEST_CHUNK);

  private Network(EventLoop loop, Transport transport) {
    this.loop = loop;
    this.transport = transport;
  }

  /** Returns the network of {@code loop}, which runs in {@code world}. A world can have one. */
  public static Network create(EventLoop loop, World world) {
    return create(loop, world, new Loopback());
  }

  /** As {@link #create(EventLoop, World)}, but in memory it has the ports of {@code loopback}. */
  public static Network create(EventLoop loop, World world, Loopback loopback) {
    return new Network(
        loop,
        world instanceof RealWorld real
            ? new RealTransport(loop, real)
            : new MemoryTransport(loop, loopback));
  }

  /** Listens with the default options. */
  public Server listen(SocketAddress address, Consumer<Connection> accepted) throws NetException {
    return listen(address, Server.Options.DEFAULT, accepted);
  }

  /** Binds at once, and hands each connection to {@code accepted} in a poll phase. */
  public Server listen(SocketAddress address, Server.Options options, Consumer<Connection> accepted)
      throws NetException {
    checkResolved(address);
    try {
      return new Server(
          loop,
          transport.listen(address, options),
          wire -> accepted.accept(Connection.accepted(loop, readBuffer, wire)));
    } catch (IOException failure) {
      throw NetException.of("listen", failure);
    }
  }

  /** Connects from any local address. */
  public Connection connect(SocketAddress remote) {
    return connect(remote, null);
  }

  /** Begins to connect. The connection's listener hears {@code connected} or {@code failed}. */
  public Connection connect(SocketAddress remote, @Nullable SocketAddress local) {
    checkResolved(remote);
    checkResolved(local);
    try {
      return Connection.connecting(loop, readBuffer, transport.connect(remote, local));
    } catch (IOException failure) {
      return Connection.refused(loop, NetException.of("connect", failure));
    }
  }

  /** Finds the addresses of a host on the worker pool. Either callback runs in a poll phase. */
  public void lookup(
      String host, Consumer<List<InetAddress>> found, Consumer<NetException> notFound) {
    transport.lookup(
        host,
        new Operation.Callback<>() {
          @Override
          public void succeeded(List<InetAddress> addresses) {
            found.accept(addresses);
          }

          @Override
          public void failed(Throwable failure) {
            notFound.accept(NetException.of("getaddrinfo", failure));
          }
        });
  }

  /** Once the loop has ended, lets the others on its {@link Loopback} see its sockets close. */
  public void leave() {
    if (transport instanceof MemoryTransport memory) {
      memory.closeAll();
    }
  }

  private static void checkResolved(@Nullable SocketAddress address) {
    if (address instanceof InetSocketAddress inet && inet.isUnresolved()) {
      throw new IllegalArgumentException(
          "The host \"" + inet.getHostString() + "\" has no address yet. Use Network.lookup.");
    }
  }
}
