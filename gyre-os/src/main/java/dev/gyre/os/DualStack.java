package dev.gyre.os;

import java.nio.channels.NetworkChannel;

/** The JDK has every IPv6 socket take IPv4 too, and no option against it. */
public final class DualStack {
  private static final int IPPROTO_IPV6 = 41;
  private static final int IPV6_V6ONLY = 26;

  private DualStack() {}

  /** Call it before binding. */
  public static void turnOff(NetworkChannel channel) throws SystemException {
    if (!Linux.IS_HERE) {
      throw Errno.ENOSYS.failure();
    }
    int fd = SocketCalls.numberOf(channel);
    Libc.call(
        () -> ChildLibc.setsockopt(fd, IPPROTO_IPV6, IPV6_V6ONLY, new int[] {1}, Integer.BYTES));
  }
}
