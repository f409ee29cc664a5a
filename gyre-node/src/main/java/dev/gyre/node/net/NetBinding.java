package dev.gyre.node.net;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.net.Connection;
import dev.gyre.net.Loopback;
import dev.gyre.net.NetException;
import dev.gyre.net.Server;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.machine.Sockets;
import dev.gyre.node.machine.Sockets.Endpoint;
import dev.gyre.node.machine.stream.Streams;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketOption;
import java.net.StandardSocketOptions;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import jdk.net.ExtendedSocketOptions;
import org.jspecify.annotations.Nullable;

/** Lookups, servers, and what a socket has beyond any other stream of bytes. */
@Binding("net")
final class NetBinding {
  record Listening(@Nullable Server server, @Nullable Failure failure) {}

  record Connecting(@Nullable Connection connection, @Nullable Failure failure) {}

  record Address(String address, int port) {
    /** Returns null for a path. */
    static @Nullable Address of(SocketAddress address) {
      return address instanceof InetSocketAddress inet
          ? new Address(inet.getAddress().getHostAddress(), inet.getPort())
          : null;
    }
  }

  private final Host host;
  private final Sockets sockets;

  NetBinding(Host host) {
    this.host = host;
    Loopback loopback = host.place().all().part(Loopback.class, Loopback::new);
    sockets = host.machine().openSockets(host.loop(), host.storage(), loopback);
    if (host.parent() != null) {
      host.doubt(
          "two threads or processes talk over sockets, and one may listen just as another connects");
      host.onClose(sockets::leave);
    }
  }

  @Js
  void lookup(String name, BiConsumer<@Nullable Failure, List<String>> done) {
    sockets.lookup(
        name,
        found -> done.accept(null, found),
        cause -> done.accept(Failure.of(cause), List.of()));
  }

  @Js
  Listening listen(Endpoint at, Server.Options options, Consumer<Connection> accepted) {
    try {
      return new Listening(sockets.listen(at, options, accepted), null);
    } catch (NetException cause) {
      return new Listening(null, Failure.of(cause));
    }
  }

  @Js
  Listening listenOn(int fd, int backlog, Consumer<Connection> accepted) {
    try {
      Streams streams = host.streams();
      return new Listening(streams.listen(fd, backlog, accepted), null);
    } catch (IOException noSocket) {
      return new Listening(null, Failure.of(new NetException("EINVAL", "listen", null)));
    }
  }

  @Js
  static @Nullable Address serverAddress(Server server) {
    return Address.of(server.address());
  }

  @Js
  static void refServer(Server server) {
    server.ref();
  }

  @Js
  static int serverDescriptor(Server server) {
    return server.descriptor();
  }

  @Js
  static void unrefServer(Server server) {
    server.unref();
  }

  @Js
  static void closeServer(Server server) {
    server.close();
  }

  @Js
  Connecting connect(Endpoint to, @Nullable Endpoint from) {
    try {
      return new Connecting(sockets.connect(to, from), null);
    } catch (NetException cause) {
      return new Connecting(null, Failure.of(cause));
    }
  }

  @Js
  static @Nullable Address address(Connection connection, boolean remote) {
    try {
      return Address.of(remote ? connection.remoteAddress() : connection.localAddress());
    } catch (NetException notConnected) {
      return null;
    }
  }

  @Js
  static void setNoDelay(Connection connection, boolean enable) {
    set(connection, StandardSocketOptions.TCP_NODELAY, enable);
  }

  @Js
  static void setKeepAlive(Connection connection, boolean enable, int idleSeconds) {
    set(connection, StandardSocketOptions.SO_KEEPALIVE, enable);
    if (enable && idleSeconds > 0) {
      set(connection, ExtendedSocketOptions.TCP_KEEPIDLE, idleSeconds);
    }
  }

  @Js
  static void setTypeOfService(Connection connection, int value) {
    set(connection, StandardSocketOptions.IP_TOS, value);
  }

  private static <T> void set(Connection connection, SocketOption<T> option, T value) {
    try {
      connection.setOption(option, value);
    } catch (NetException ignored) {
      // As in Node: if the socket is broken, its next read or write says so.
    }
  }
}
