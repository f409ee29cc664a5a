package dev.gyre.node.net;

import dev.gyre.net.NetException;
import dev.gyre.node.engine.realm.Arguments;
import dev.gyre.node.kernel.Host;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts addresses and failures between JavaScript and {@code gyre-net}. */
final class Endpoints {
  private Endpoints() {}

  /** Reads an IP address, which JavaScript has checked, and a port; or a path and no port. */
  static SocketAddress read(Host host, Border border, Arguments args, int index, String syscall)
      throws NetException {
    String address = args.string(index);
    try {
      if (!args.isNullish(index + 1)) {
        int port = args.int32(index + 1);
        border.check(syscall, address, port);
        return new InetSocketAddress(InetAddress.getAllByName(address)[0], port);
      }
      border.checkUnixSocket(syscall);
      if (address.indexOf(0) == 0) {
        throw new NetException("ENOTSUP", syscall, "Gyre has no abstract Unix sockets");
      }
      // An address holds 107 bytes, so a relative path stays so where the kernel can follow it.
      Path path =
          host.machine().process().isOwnOnLinux() && host.machine().keepsRealTime()
              ? Path.of(address)
              : host.storage().cwd().resolve(address);
      // A real socket is a file on the real disk, so this refuses a path of any other.
      return host.machine().keepsRealTime()
          ? UnixDomainSocketAddress.of(path)
          : UnixDomainSocketAddress.of(path.toString());
    } catch (UnknownHostException | IllegalArgumentException invalid) {
      throw new NetException("EINVAL", syscall, invalid.getMessage());
    }
  }

  /** Returns an address and a port, or null for a path. */
  static @Nullable List<Object> toJs(SocketAddress address) {
    return address instanceof InetSocketAddress inet
        ? List.of(inet.getAddress().getHostAddress(), inet.getPort())
        : null;
  }

  static Map<String, @Nullable Object> toJs(NetException failure) {
    Map<String, @Nullable Object> members = new HashMap<>();
    members.put("code", failure.code());
    members.put("syscall", failure.syscall());
    members.put("reason", failure.reason());
    return members;
  }
}
