package dev.gyre.node.net;

import dev.gyre.net.NetException;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.permissions.Denied;
import dev.gyre.node.permissions.NetworkGrants;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds sockets and lookups to the program's grants. */
final class Border {
  private final @Nullable NetworkGrants grants;
  private final Map<String, Set<InetAddress>> found = new HashMap<>();

  Border(Host host) {
    this.grants = host.machine().permissions().network().orElse(null);
  }

  void checkLookup(String name) throws NetException {
    try {
      if (grants != null) {
        grants.checkLookup(name);
      }
    } catch (Denied denied) {
      throw refusal("getaddrinfo", denied);
    }
  }

  void lookedUp(String name, List<InetAddress> addresses) {
    if (grants != null) {
      found
          .computeIfAbsent(name.toLowerCase(Locale.ROOT), key -> new HashSet<>())
          .addAll(addresses);
    }
  }

  /** Choosing a connection's own end takes a port of the machine's, as listening does. */
  void check(String syscall, String ip, int port) throws NetException {
    try {
      if (grants != null) {
        grants.check(!syscall.equals("connect"), ip, port, found);
      }
    } catch (Denied denied) {
      throw refusal(syscall, denied);
    }
  }

  void checkUnixSocket(String syscall) throws NetException {
    if (grants != null) {
      throw refusal(syscall, NetworkGrants.noUnixSockets());
    }
  }

  private static NetException refusal(String syscall, Denied denied) {
    return new NetException(Denied.CODE, syscall, denied.getMessage());
  }
}
