package dev.gyre.node.net;

import dev.gyre.net.Connection;
import dev.gyre.net.NetException;
import dev.gyre.net.Network;
import dev.gyre.net.Server;
import dev.gyre.node.buffer.Encoding;
import dev.gyre.node.engine.realm.Arguments;
import dev.gyre.node.engine.realm.Callback;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.OldBinding;
import java.net.InetAddress;
import java.net.SocketAddress;
import java.net.SocketOption;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import jdk.net.ExtendedSocketOptions;
import org.jspecify.annotations.Nullable;

/**
 * Sockets and lookups. A failure is returned as a plain object, because JavaScript knows the rest
 * of what belongs in its error.
 */
public final class NetBinding implements OldBinding {
  private static final List<Encoding> ENCODINGS = List.of(Encoding.values());
  private static final int MOST_BYTES_JOINED = 128 * 1024;

  private final Host host;
  private final Network network;
  private final Border border;

  public NetBinding(Host host) {
    this.host = host;
    this.border = new Border(host);
    this.network = Network.create(host.loop(), host.machine().world());
  }

  @Override
  public void export(Exports exports) {
    exports.action("lookup", this::lookup);

    exports.function("listen", args -> host.loop().clock().warmUp(() -> listen(args)));
    exports.function("serverAddress", args -> Endpoints.toJs(server(args).address()));
    exports.action("refServer", args -> server(args).ref());
    exports.action("unrefServer", args -> server(args).unref());
    exports.action("closeServer", args -> server(args).close());

    exports.function("connect", this::connect);
    exports.action(
        "setListener", args -> connection(args).setListener(new JsListener(args.callback(1))));
    exports.action("resume", args -> connection(args).resume(args.int32(1)));
    exports.action("pause", args -> connection(args).pause());
    exports.function("write", NetBinding::write);
    exports.function("writeAll", NetBinding::writeAll);
    exports.function("queuedBytes", args -> connection(args).queuedBytes());
    exports.function("failure", NetBinding::failure);
    exports.action("end", args -> connection(args).end());
    exports.action("close", args -> connection(args).close());
    exports.action(
        "inClosePhase", args -> host.loop().openHandle("socket").close(args.callback(0)));
    exports.action("reset", args -> connection(args).reset());
    exports.action("ref", args -> connection(args).ref());
    exports.action("unref", args -> connection(args).unref());
    exports.function("address", NetBinding::address);
    exports.action(
        "setNoDelay", args -> set(args, StandardSocketOptions.TCP_NODELAY, args.bool(1)));
    exports.action("setKeepAlive", NetBinding::setKeepAlive);
    exports.action(
        "setTypeOfService", args -> set(args, StandardSocketOptions.IP_TOS, args.int32(1)));
  }

  private void lookup(Arguments args) {
    Callback callback = args.callback(1);
    String name = args.string(0);
    try {
      border.checkLookup(name);
    } catch (NetException denied) {
      host.loop().defer(() -> callback.call(Endpoints.toJs(denied)));
      return;
    }
    network.lookup(
        name,
        found -> {
          border.lookedUp(name, found);
          callback.call(null, found.stream().map(InetAddress::getHostAddress).toList());
        },
        failure -> callback.call(Endpoints.toJs(failure)));
  }

  private Object listen(Arguments args) {
    Callback accepted = args.callback(4);
    try {
      return List.of(
          network.listen(
              Endpoints.read(host, border, args, 0, "listen"),
              new Server.Options(args.int32(2), args.bool(3)),
              accepted::call));
    } catch (NetException failure) {
      return Endpoints.toJs(failure);
    }
  }

  private Object connect(Arguments args) {
    try {
      SocketAddress remote = Endpoints.read(host, border, args, 0, "connect");
      SocketAddress local =
          args.isNullish(2) ? null : Endpoints.read(host, border, args, 2, "bind");
      return List.of(network.connect(remote, local));
    } catch (NetException failure) {
      return Endpoints.toJs(failure);
    }
  }

  /** Returns the number of bytes, negated if they have not all gone out. */
  private static int write(Arguments args) {
    ByteBuffer bytes = bytes(args, 1);
    int size = bytes.remaining();
    return connection(args).write(bytes) ? size : -size;
  }

  /** As {@link #write}. Small pieces are joined, so that they cost one system call. */
  private static long writeAll(Arguments args) {
    Arguments list = args.array(1);
    List<ByteBuffer> pieces = new ArrayList<>();
    long size = 0;
    for (int i = 0; i < list.count(); i += 2) {
      ByteBuffer piece = bytes(list, i);
      size += piece.remaining();
      pieces.add(piece);
    }
    if (size <= MOST_BYTES_JOINED) {
      ByteBuffer joined = ByteBuffer.allocate((int) size);
      pieces.forEach(joined::put);
      pieces = List.of(joined.flip());
    }
    boolean sent = true;
    for (ByteBuffer piece : pieces) {
      sent = connection(args).write(piece);
    }
    return sent ? size : -size;
  }

  /** Reads a buffer and undefined, or text and the number of its encoding. */
  private static ByteBuffer bytes(Arguments args, int index) {
    return args.isNullish(index + 1)
        ? args.bytes(index)
        : ByteBuffer.wrap(ENCODINGS.get(args.int32(index + 1)).encode(args.string(index)));
  }

  private static @Nullable Object failure(Arguments args) {
    NetException failure = connection(args).failure();
    return failure == null ? null : Endpoints.toJs(failure);
  }

  private static @Nullable Object address(Arguments args) {
    Connection connection = connection(args);
    try {
      return Endpoints.toJs(args.bool(1) ? connection.remoteAddress() : connection.localAddress());
    } catch (NetException notConnected) {
      return null;
    }
  }

  private static void setKeepAlive(Arguments args) {
    set(args, StandardSocketOptions.SO_KEEPALIVE, args.bool(1));
    if (args.bool(1) && args.int32(2) > 0) {
      set(args, ExtendedSocketOptions.TCP_KEEPIDLE, args.int32(2));
    }
  }

  private static <T> void set(Arguments args, SocketOption<T> option, T value) {
    try {
      connection(args).setOption(option, value);
    } catch (NetException ignored) {
      // As in Node: if the socket is broken, its next read or write says so.
    }
  }

  private static Server server(Arguments args) {
    return args.token(0, Server.class);
  }

  private static Connection connection(Arguments args) {
    return args.token(0, Connection.class);
  }
}
