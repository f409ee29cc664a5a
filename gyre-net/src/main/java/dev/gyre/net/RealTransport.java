package dev.gyre.net;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Operation;
import dev.gyre.loop.world.Footprint;
import dev.gyre.loop.world.RealWorld;
import dev.gyre.os.DualStack;
import dev.gyre.os.Headroom;
import dev.gyre.os.Resolver;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProtocolFamily;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The machine's network. The selector is opened for the first socket. */
final class RealTransport implements Transport {
  private final EventLoop loop;
  private final RealWorld world;
  private @Nullable SelectorPoller poller;

  RealTransport(EventLoop loop, RealWorld world) {
    this.loop = loop;
    this.world = world;
  }

  private SelectorPoller poller() {
    if (poller == null) {
      poller = loop.clock().warmUp(SelectorPoller::new);
      world.sleepIn(poller);
    }
    return poller;
  }

  @Override
  public Acceptor listen(SocketAddress address, Server.Options options) throws IOException {
    ServerSocketChannel channel = null;
    try {
      Headroom.check();
      channel = ServerSocketChannel.open(familyOf(address));
      if (options.reusePort()) {
        channel.setOption(StandardSocketOptions.SO_REUSEPORT, true);
      }
      if (options.ipv6Only() && familyOf(address) == StandardProtocolFamily.INET6) {
        DualStack.turnOff(channel);
      }
      channel.bind(address, options.backlog());
      return new RealAcceptor(poller(), channel);
    } catch (IOException | UnsupportedOperationException failure) {
      if (channel != null) {
        channel.close();
      }
      throw named("listen", failure);
    }
  }

  @Override
  public Wire connect(SocketAddress remote, @Nullable SocketAddress local) throws IOException {
    SocketChannel channel = null;
    String syscall = "connect";
    try {
      Headroom.check();
      channel = SocketChannel.open(familyOf(remote));
      channel.configureBlocking(false);
      if (local != null) {
        syscall = "bind";
        channel.setOption(StandardSocketOptions.SO_REUSEADDR, true).bind(local);
        syscall = "connect";
      }
      channel.connect(withoutWildcard(remote));
      return new RealWire(poller(), channel);
    } catch (IOException
        | UnsupportedOperationException
        | UnsupportedAddressTypeException failure) {
      if (channel != null) {
        channel.close();
      }
      throw named(syscall, failure);
    }
  }

  /** To the system a wildcard means loopback. The JDK would look up the machine's name instead. */
  private static SocketAddress withoutWildcard(SocketAddress remote) throws IOException {
    if (remote instanceof InetSocketAddress inet && inet.getAddress().isAnyLocalAddress()) {
      return new InetSocketAddress(Addresses.loopbackLike(inet.getAddress()), inet.getPort());
    }
    return remote;
  }

  private static NetException named(String syscall, Exception failure) {
    return failure instanceof IOException
        ? NetException.of(syscall, failure)
        : new NetException("EAFNOSUPPORT", syscall, failure.getMessage());
  }

  private static ProtocolFamily familyOf(SocketAddress address) {
    if (address instanceof InetSocketAddress inet) {
      return inet.getAddress() instanceof Inet4Address
          ? StandardProtocolFamily.INET
          : StandardProtocolFamily.INET6;
    }
    return StandardProtocolFamily.UNIX;
  }

  @Override
  public void lookup(String host, Operation.Callback<List<InetAddress>> callback) {
    Operation.Kind kind =
        new Operation.Kind("lookup", null, host.equals("localhost")).touching(Footprint.NOTHING);
    loop.submit(kind, () -> Resolver.lookup(host), callback);
  }
}
