package dev.gyre.net;

import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnknownHostException;
import java.util.List;

/** Facts about addresses that take no lookup. */
final class Addresses {
  private Addresses() {}

  /** Returns the loopback address of the same family. */
  static InetAddress loopbackLike(InetAddress address) throws UnknownHostException {
    return loopbacks().get(address instanceof Inet4Address ? 0 : 1);
  }

  /** Returns the loopback addresses of IPv4 and IPv6, in that order. */
  static List<InetAddress> loopbacks() throws UnknownHostException {
    byte[] ipv6 = new byte[16];
    ipv6[15] = 1;
    return List.of(
        InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), InetAddress.getByAddress(ipv6));
  }

  static boolean isOwn(InetAddress address) {
    return address.isLoopbackAddress() || address.isAnyLocalAddress();
  }

  /** Returns whether a socket bound to {@code bound} gets what is sent to {@code target}. */
  static boolean covers(SocketAddress bound, boolean ipv6Only, SocketAddress target) {
    if (bound instanceof InetSocketAddress server
        && target instanceof InetSocketAddress client
        && server.getAddress().isAnyLocalAddress()) {
      boolean isIpv4 = server.getAddress() instanceof Inet4Address;
      return server.getPort() == client.getPort()
          && (client.getAddress() instanceof Inet4Address ? isIpv4 || !ipv6Only : !isIpv4);
    }
    return bound.equals(target);
  }

  static String describe(SocketAddress address) {
    return address instanceof InetSocketAddress inet
        ? "port " + inet.getPort()
        : "socket " + address;
  }
}
