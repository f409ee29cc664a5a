package dev.gyre.node.permissions;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The addresses that a program may connect to and listen on. */
public record NetworkGrants(List<Grant> connect, List<Grant> listen) {
  /**
   * One host and port.
   *
   * @param host an IP address, or a name that stands for what the program's lookup of it finds
   * @param port 0 for any
   */
  public record Grant(String host, int port) {
    public Grant {
      if (host.isBlank() || port < 0 || port > 0xffff) {
        throw new IllegalArgumentException("Not a host and a port: \"" + host + "\", " + port);
      }
      host = host.toLowerCase(Locale.ROOT);
    }

    private boolean covers(InetAddress address, int wanted, Map<String, Set<InetAddress>> found) {
      InetAddress literal = NetUtil.createInetAddressFromIpAddressString(host);
      boolean isHost =
          literal == null
              ? found.getOrDefault(host, Set.of()).contains(address)
              : literal.equals(address)
                  || (literal.isAnyLocalAddress() && address.isAnyLocalAddress());
      return isHost && (port == 0 || port == wanted);
    }
  }

  public NetworkGrants {
    connect = List.copyOf(connect);
    listen = List.copyOf(listen);
  }

  /** A lookup of any other name would send what the script put in it to a name server. */
  public void checkLookup(String name) throws Denied {
    if (Stream.concat(connect.stream(), listen.stream())
        .noneMatch(grant -> grant.host().equals(name.toLowerCase(Locale.ROOT)))) {
      throw new Denied("look up " + name, "allowConnect");
    }
  }

  /**
   * Checks one use of an address.
   *
   * @param found what the program's lookups have given, by name in lower case
   */
  public void check(boolean listens, String ip, int port, Map<String, Set<InetAddress>> found)
      throws Denied {
    InetAddress address = NetUtil.createInetAddressFromIpAddressString(ip);
    if (address == null
        || (listens ? listen : connect).stream().noneMatch(g -> g.covers(address, port, found))) {
      throw listens
          ? new Denied("listen on " + ip + ":" + port, "allowListen")
          : new Denied("connect to " + ip + ":" + port, "allowConnect");
    }
  }

  /** Returns the error for a Unix domain socket, which no grant allows. */
  public static Denied noUnixSockets() {
    return new Denied("A script with limited access to the network may not use Unix sockets.");
  }
}
